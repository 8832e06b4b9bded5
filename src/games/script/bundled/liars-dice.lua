-- Liar's dice
-- Each side rolls in secret. Then they take turns to claim that all the dice together show at least so many of one
-- face, each claim higher than the last, until one of them doubts it. Whoever was right wins.

rules = { dice = 1, faces = 6, wild = true }
rule_info = {
  dice = { min = 1, max = 5, tune = false, meaning = "dice that each side rolls" },
  faces = { min = 2, max = 10, meaning = "faces of a die" },
  wild = { meaning = "whether the highest face counts as any face" },
}
presets = { small = { faces = 4 } }
sides = { "first", "second" }

local other = { first = "second", second = "first" }

local numbers = { "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten" }

-- The claims in rising order, by name, and what may be said after each.
local claims, answers_to = {}, { nothing = {} }
for many = 1, 2 * rules.dice do
  for face = 1, rules.faces do
    local name = numbers[many] .. " " .. face .. (many > 1 and "s" or "")
    for _, answers in pairs(answers_to) do answers[#answers + 1] = name end
    claims[name], answers_to[name] = { many = many, face = face }, { "doubt" }
  end
end

local function roll_cup()
  local cup = {}
  for die = 1, rules.dice do cup[die] = roll(rules.faces) end
  table.sort(cup)
  return cup
end

local function matches(cup, face)
  local found = 0
  for _, shown in ipairs(cup) do
    if shown == face or (rules.wild and shown == rules.faces) then found = found + 1 end
  end
  return found
end

function setup()
  return { cups = { first = roll_cup(), second = roll_cup() }, claim = "nothing", mover = "first" }
end

-- A side remembers its earlier views, so only the last claim need be kept.
function view(state, side)
  return { dice = state.cups[side], claim = state.claim }
end

function turn(state)
  local mover = state.mover
  local answer = choose(mover, answers_to[state.claim])
  if answer ~= "doubt" then
    say(mover, "claims", answer)
    state.claim, state.mover = answer, other[mover]
    return
  end

  local claim = claims[state.claim]
  local found = matches(state.cups.first, claim.face) + matches(state.cups.second, claim.face)
  say(mover, "doubts it, and the dice show", found)
  return found >= claim.many and other[mover] or mover
end

strategies = {
  -- Makes the lowest claim that its own dice bear out, give or take one die of the other side's.
  cautious = function(seen, options)
    for doubtful = 0, 1 do
      for _, name in ipairs(options) do
        local claim = claims[name]
        local mine = claim and matches(seen.dice, claim.face) or 0
        if mine > 0 and mine + doubtful >= claim.many then return name end
      end
    end
    return options[1]
  end,
}
