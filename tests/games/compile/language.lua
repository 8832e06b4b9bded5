-- Corners of the language
-- Each case shows its values to the oracle. None has a fault, and none may need Lua.
sides = { "one", "two" }

local function show(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = type(words[i]) .. ":" .. tostring(words[i]) end
  local line = table.concat(words, " ")
  local digest = #line
  for i = 1, #line do digest = (digest * 131 + line:byte(i)) % 1000003 end
  roll(digest + 1)
end

local function keys_of(t)
  for key, value in pairs(t) do show(key, value) end
  show(#t, next(t))
end

local shelf = { { name = "cup" }, { name = "jug", size = 2 }, [0] = "floor", top = true }

local function integers()
  local big, small = math.maxinteger, math.mininteger
  show(big + 1 == small, small // -1, small % -1, -7 // 2, -7 % 2, 7 // -2, 7 % -2, math.abs(small), big * 3)
  show(1 << 63, 1 << 64, -1 >> 1, 1 << -1, 2.0 | 1, ~0, math.fmod(-7, 2), math.ult(1, -1), (1 << 40) // 3, (1 << 40) % 7)
end

local function floats()
  local nan, half = 0 / 0, roll(1) / 2
  show(nan == nan, nan < 1, 1 / 0, -half // 1, 5.5 % -2, -5.5 % 2, half % math.huge, 2 ^ 53, 1e15, 1e100, -0.0, 3 / 1)
  show(math.floor(-half), math.ceil(half), math.max(1, 1.0), math.min(2.0, 2), math.maxinteger < 2 ^ 70, math.log(8, 2))
  show(math.modf(-2.5))
  for x = 1, 2, half do show(x) end
  for i = 1, math.huge do
    if i > 2 then break end
    show(i)
  end
end

local function holes()
  local t = { 1, 2, nil, 4 }
  keys_of(t)
  t[8], t[3], t[0], t[-2], t[1000], t[2.0] = 8, 3, 0, -2, 1000, nil
  t.z, t.a, t[true], t[false], t["a" .. "b"] = 1, 2, 3, 4, 5
  keys_of(t)
  table.insert(t, 1, "first")
  show(table.remove(t), table.remove(t, 1), table.remove({}), table.unpack(t, -1, 2))
  for key in pairs(t) do t[key] = nil end
  keys_of(t)
  keys_of(shelf)
  keys_of({ [1] = "keyed", "listed", [3] = "third" })
end

local function growth(state)
  local t, sum = {}, 0
  for i = 400, 1, -1 do t[i] = i end
  for i = 1, 300 do t["key" .. i % 150] = i end
  for key, value in pairs(t) do
    t[#t + 1] = 0
    sum = (sum * 3 + value + #tostring(key)) % 10007
  end
  show(sum, #t)
  state.queue, state.tail = state.queue or {}, (state.tail or 0) + 90
  state.queue[state.tail], state.queue[state.tail - 180] = "job" .. state.tail, nil
end

local function sorting()
  local hand = {}
  for i = 1, 40 do hand[i] = { rank = roll(5), place = i } end
  table.sort(hand, function(a, b) return a.rank > b.rank end)
  for _, card in ipairs(hand) do show(card.place) end
  local words = { "pear", "apple pie", "apple pies", "", "Z", "apple\0" }
  table.sort(words)
  show(table.concat(words, ",", 2), math.max(table.unpack({ 1, 2.5, 2 })))
end

local function closures()
  local total, getters = 0, {}
  for i = 1, 3 do
    local step = i
    getters[i] = function() step, total = step * 2, total + step return step end
    if i == 2 then goto continue end
    step = step + 10
    ::continue::
  end
  show(getters[1](), getters[1](), getters[2](), total)
  local function even(n) return n == 0 or not even(n - 1) end
  local function tail(_, ...) return ... end
  show(even(7), select(-2, tail(1, 2, nil, 4)), select("#", tail()), (tail(1)), tail(1, 2, 3))
end

local function mixed_options(state)
  local picked = choose("one", { "pass", shelf[2], { name = "own", 1.5 }, 3.0 }, shelf)
  show(type(picked) ~= "number" and picked.name, picked == shelf[2])
  state.held, state.share = shelf[roll(2)], 8 / 2
  local seen = { [state.held] = true, [show] = 1 }
  show(seen[shelf[1]], seen[show], ("x"):rep(2, "-"), string.find("hello", "l"), utf8.char(233), tonumber("0x10"))
end

local function formats()
  local n = roll(300) - 100
  show(("%d|%5d|%-5d|%05d|%2s|%-6s|%s|100%%"):format(n, n, n, n, "long", "a" .. n, n / 4), ("%03d%s"):format(n % 50, n))
  show(("%.2f %x %q %5.1s %+d %s"):format(n / 7, n, "a\n", "bc", 2.0, shelf[3]))
  say(("%5.2f of %d"):format(n / 3, n), string.format("%g", n / 3), "and " .. n .. (n > 0 and " more" or ""))
end

local function fixed_points()
  for _, x in ipairs { 0.5, 1.5, -2.5, 0.125, -0.0, -0.004, 0.995, 5e-324, 999999999.95, 1e9, 7, (roll(9999) - 5000) / 64 } do
    show(("%.0f %.1f %+.2f %f %-9.3f|%7.9f"):format(x, x, x, x, x, x), ("%07.2f"):format(x), x // 1 .. "")
    show(("%+d %3d"):format(x // 1, x // 1), math.tointeger(x), math.fmod(x, 0.75), math.atan(x, 2), tonumber(x))
    if math.pow then show(math.pow(x, 2), math.atan2(x, 1), math.log10(2), math.tanh(x), math.frexp(x)) end
  end
end

local function strings()
  local words = { "", "a", "10H", "-12", "-", "007", "1e2", " 5", "inf", "Az{@,\0\200", "a,b,,c and more" }
  local word = words[roll(#words)]
  show(#word, word:len(), word:upper(), word:lower(), word:reverse(), word:rep(roll(4) - 2), tonumber(word), word:byte())
  for i = -4, 5 do
    local j = roll(9) - 5
    show(word:sub(i), word:sub(i, i), word:sub(i, j), word:sub(i + 0.0, j), string.sub(1234, i, i), word:byte(i))
    show(string.char(97 + i, 0), word < words[i + 5], word <= word .. i, word:byte(i, j))
    show(word:find(",", i, true))
    show(word:find(word:sub(2, 3), i, true))
  end
end

local function traversals()
  local t = { 1, nil, 3, [0] = 0, [-2] = 1, [900] = 2, name = 1, ["a" .. roll(3)] = 2, [true] = 1, [false] = 2 }
  for key, value in next, t do
    show(key, value)
    if roll(2) == 1 then t[key] = nil end
  end
  show(next(t, roll(5) - 3))
end

-- Some of these texts are only said, and compiled code may skip their bytes. It may not skip the others'.
local function describe(n) return "card " .. n end
local function title(n) return ("no. %d"):format(n) end
local function log(format, ...) say(format:format(...)) end
local function second(_, text, ...) return text, ... end
local function narration()
  local n = roll(200)
  local said, both, late, kept = "a" .. n, "b" .. n, "", nil
  local function look() return late end
  for i = 1, 3 do said = said .. table.concat({ i, n }, "-") end
  log("%s %5s %q", said, describe(n), title(n))
  assert(n > 0, "bad " .. n)
  say(n > 100 and both or said, second("c" .. n, "d" .. n))
  late = "e" .. n
  kept = n > 50 and "f" .. n or kept
  show(both, look(), kept, title(n), assert("g" .. n, "h" .. n))
  show(second("i" .. n, "j" .. n, "k" .. n))
end

local cases = { fixed_points, strings, traversals, narration, formats, integers, floats, holes, growth, sorting, closures, mixed_options }

function setup() return { board = { 0, 0 } } end

function turn(state)
  show(math.type(state.share))
  cases[roll(#cases)](state)
  if roll(8) == 1 then return { "two", "one" }, { whole = 6 / 2 } end
end

strategies = {
  tries_a_move = function(state, options)
    state.board[3] = 1
    local length = #state.board
    state.board[3] = nil
    table.remove(options, 1)
    return options[roll(length)]
  end,
}
