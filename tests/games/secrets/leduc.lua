-- Leduc hold'em
-- Two jacks, two queens and two kings. Each side antes a chip and gets a secret card; after a round of betting one card
-- is turned up, and after another the cards are shown. A pair beats any single card.

sides = { "first", "second" }

local other = { first = "second", second = "first" }
local ranks = { 1, 1, 2, 2, 3, 3 }
local stakes = { 2, 4 }
local moves_after = { [0] = { "check", "raise" }, { "fold", "call", "raise" }, { "fold", "call" } }

function setup()
  local stock = { 1, 1, 1, 1, 1, 1 }
  local first, second = take(stock), take(stock)
  return { stock = stock, first = first, second = second, round = 1, matched = 1, raises = 0, to_act = "first" }
end

function view(state, side)
  return { card = state[side], board = state.board, matched = state.matched, raises = state.raises, to_act = state.to_act }
end

local function strength(state, side)
  local rank = ranks[state[side]]
  return rank == ranks[state.board] and 10 or rank
end

local function award(state, winner)
  return winner, { chips = winner == "first" and state.matched or winner == "second" and -state.matched or 0 }
end

function turn(state)
  local side = state.to_act
  local move = choose(side, moves_after[state.raises])
  if move == "fold" then return award(state, other[side]) end
  if state.raises > 0 then state.matched = state.matched + stakes[state.round] end
  if move == "raise" or (move == "check" and side == "first") then
    state.raises, state.to_act = state.raises + (move == "raise" and 1 or 0), other[side]
  elseif state.round == 1 then
    state.board, state.round, state.raises, state.to_act = take(state.stock), 2, 0, "first"
  else
    local lead = strength(state, "first") - strength(state, "second")
    return award(state, lead > 0 and "first" or lead < 0 and "second" or "draw")
  end
end
