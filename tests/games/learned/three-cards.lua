-- Kuhn poker, with each choice on record
-- The measure "S" .. card .. bets is 1 where the side to act after those bets put in a chip with that card, and 0 where it
-- did not. So the means are the strategies.

sides = { "first", "second" }

function setup()
  local first = roll(3)
  return { cards = { first, (first + roll(2) - 1) % 3 + 1 }, bets = "", record = {} }
end

function view(state, side) return { card = state.cards[side == "first" and 1 or 2], bets = state.bets } end

local stakes = { pp = 1, bb = 2, pbb = 2 }
local folds = { bp = 1, pbp = -1 }

function turn(state)
  local mover = #state.bets % 2 + 1
  local bet = choose(sides[mover], { "p", "b" })
  state.record["S" .. state.cards[mover] .. state.bets] = bet == "b" and 1 or 0
  state.bets = state.bets .. bet
  local stake = stakes[state.bets]
  local chips = folds[state.bets] or (stake and (state.cards[1] > state.cards[2] and stake or -stake))
  if not chips then return end
  local measures = { chips = chips }
  for name, value in pairs(state.record) do measures[name] = value end
  return chips > 0 and "first" or "second", measures
end
