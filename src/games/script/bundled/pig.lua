-- Pig
-- Roll as often as you dare, adding to the pot, then hold to bank it. A 1 loses the pot and passes the die.
-- A turn here is one roll, and the choice that follows it.

rules = { goal = 100, head_start = 0, die = 6 }
rule_info = {
  goal = { min = 2, max = 1000, meaning = "points that win" },
  head_start = { min = 0, max = 100, meaning = "points that the second player starts with" },
  die = { min = 2, max = 20, tune = false, meaning = "faces of the die" },
}
presets = { short = { goal = 30 } }
sides = { "first", "second" }

local other = { first = "second", second = "first" }
local roll_or_hold = { "roll", "hold" }

function setup()
  return { first = 0, second = rules.head_start, pot = 0, player = "first" }
end

function turn(state)
  local player, face = state.player, roll(rules.die)
  if face == 1 then
    say(player, "rolls 1 and loses the pot.")
    state.pot, state.player = 0, other[player]
    return
  end

  state.pot = state.pot + face
  say(player, "rolls", face, "for a pot of", state.pot)
  if state[player] + state.pot >= rules.goal then return player end
  if choose(player, roll_or_hold) == "hold" then
    say("and holds.")
    state[player], state.pot, state.player = state[player] + state.pot, 0, other[player]
  end
end

strategies = {
  hold_at_20 = function(state) return state.pot >= 20 and "hold" or "roll" end,
}
