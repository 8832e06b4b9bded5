-- Faults and limits
-- On its third turn the game meets case number `which`, after it has rolled and chosen, and before it does so again.
rules = { which = 1 }
sides = { "one", "two" }

local constant, scratch = { 1, 2 }, 0
local function sink(depth) return depth > 0 and 1 + sink(depth - 1) or 0 end
local function idle(rounds)
  for _ = 1, rounds do end
end

local cases = {
  -- Lua refuses these.
  function(state) return state.missing + 1 end,
  function(state) state.twice = state.list end,
  function(state) state.list[1] = { state.list } end,
  function(state) state.half = state.turns / 2 end,
  function(state) state.action = sink end,
  function(state) state[state.list] = 1 end,
  function() constant[1] = 2 end,
  function() table.insert(constant, 3) end,
  function() undeclared = 1 end,
  function() scratch = scratch + 1 end,
  function() return 1 // (roll(1) - 1) end,
  function() error("on purpose") end,
  function() roll(0) end,
  function() take({}) end,
  function() choose("three", { 1 }) end,
  function() choose("one", { 1, named = 2 }) end,
  function() count("points", 1313) end,
  function() say(roll(2) == 1 and "lost " .. nil or "", ("%d"):format(1 / 2)) end,
  function() return "nobody" end,
  function() return "one", { lead = 0.5 } end,
  function() idle(math.huge) end,
  function() idle(10100000) end,
  function() return sink(1e9) end,
  function(state)
    for _ = 1, 32 do state.list = { state.list } end
  end,
  function(state)
    local long = ("x"):rep(900)
    for i = 1, 1200 do state.list[i] = long end
  end,
  function(state) choose("one", { 1, 2 }, "cheat") end,
  -- Lua plays these.
  function() return "10" + 1 < 0 end,
  function()
    scratch = 1
    scratch = 0
  end,
  function() return #("x"):rep(5000) < 0 end,
  function() return ({ [0.5] = false })[0.5] end,
  function() return sink(5000) < 0 end,
  function() idle(9950000) end,
  function()
    local last
    for i = 1, 300000 do last = { i } end
    return last[1] < 0
  end,
}

function setup() return { turns = 0, list = { roll(6) } } end

function turn(state)
  state.turns = state.turns + 1
  count("dice", dice_sum(2, 6) + choose("two", { 1, 2, 3 }))
  if state.turns == 3 then
    local outcome, measures = cases[rules.which](state)
    if outcome then return outcome, measures end
  end
  if roll(6) + state.turns > 9 then return "one" end
end

strategies = {
  own = function(state, options, _, tag)
    if tag == "cheat" then state.turns = 0 end
    return options[roll(#options)]
  end,
}
