-- Kuhn poker
-- The smallest game with a bluff. Each side puts in a chip and gets one secret card. One bet may be made, which the
-- other side calls or folds to. Play it for the most chips.

rules = { cards = 3, bet = 1 }
rule_info = {
  cards = { min = 2, max = 52, tune = false, meaning = "cards in the deck, all of different ranks" },
  bet = { min = 1, max = 20, meaning = "chips in a bet" },
}
sides = { "first", "second" }

local other = { first = "second", second = "first" }

function setup()
  local deck = {}
  for rank = 1, rules.cards do deck[rank] = 1 end
  return { cards = { first = take(deck), second = take(deck) }, mover = "first" }
end

function view(state, side)
  return { card = state.cards[side], facing = state.last }
end

local function pay(winner, chips)
  return winner, { chips = winner == "first" and chips or -chips }
end

function turn(state)
  local mover = state.mover
  local move = choose(mover, state.last == "bet" and { "fold", "call" } or { "check", "bet" })
  say(mover, move .. "s")
  if move == "fold" then return pay(other[mover], 1) end
  if move == "call" or move == state.last then
    say("The cards are", state.cards.first, "and", state.cards.second)
    local winner = state.cards.first > state.cards.second and "first" or "second"
    return pay(winner, move == "call" and 1 + rules.bet or 1)
  end
  state.mover, state.last = other[mover], move
end

strategies = {
  honest = function(seen, options) return options[seen.card == rules.cards and 2 or 1] end,
}
