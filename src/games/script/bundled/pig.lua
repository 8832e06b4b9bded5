-- Pig
-- Roll as often as you dare, adding to the pot, then hold to bank it. A 1 loses the pot and passes the die.
-- A turn here is one roll or one hold.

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
  local player, pot = state.player, state.pot
  if pot > 0 and choose(player, roll_or_hold) == "hold" then
    say(player, "holds and banks", pot)
    state[player], state.pot, state.player = state[player] + pot, 0, other[player]
    return
  end

  local face = roll(rules.die)
  if face == 1 then
    say(player, "rolls 1 and loses the pot")
    state.pot, state.player = 0, other[player]
  else
    say(player, "rolls", face, "for a pot of", pot + face)
    state.pot = pot + face
    if state[player] + pot + face >= rules.goal then return player end
  end
end

strategies = {
  hold_at_20 = function(state) return state.pot >= 20 and "hold" or "roll" end,
}
