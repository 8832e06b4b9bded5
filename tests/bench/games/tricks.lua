-- Tricks
-- Follow suit if you can. Cards are records, hands are sorted, and a side scores its tricks and its sets of a rank.
rules = { deals = 3, ranks = 8 }
sides = { "north", "east", "south", "west" }

local suits = { "clubs", "diamonds", "hearts", "spades" }

local function deal_hands(state)
  local deck = {}
  for _, suit in ipairs(suits) do
    for rank = 1, rules.ranks do table.insert(deck, { suit = suit, rank = rank }) end
  end
  for i = #deck, 2, -1 do
    local j = roll(i)
    deck[i], deck[j] = deck[j], deck[i]
  end
  for seat, player in ipairs(state.players) do
    player.hand = table.move(deck, (seat - 1) * rules.ranks + 1, seat * rules.ranks, 1, {})
    table.sort(player.hand, function(a, b)
      if a.suit ~= b.suit then return a.suit < b.suit end
      return a.rank > b.rank
    end)
    local ranks = {}
    for _, card in ipairs(player.hand) do ranks[card.rank] = (ranks[card.rank] or 0) + 1 end
    for _, held in pairs(ranks) do player.points = player.points + (held >= 3 and 2 ^ (held - 2) or 0) end
  end
  state.trumps, state.deals = suits[roll(4)], state.deals + 1
end

function setup()
  local state = { players = {}, leader = 1, deals = 0 }
  for seat, name in ipairs(sides) do state.players[seat] = { name = name, points = 0 } end
  deal_hands(state)
  return state
end

local function seats_from(first)
  local given = 0
  return function()
    given = given + 1
    if given <= 4 then return (first + given - 2) % 4 + 1 end
  end
end

local function playable(hand, suit)
  local cards = {}
  for _, card in ipairs(hand) do
    if card.suit == suit then cards[#cards + 1] = card end
  end
  return #cards > 0 and cards or hand
end

local function beats(card, best, trumps)
  return card.suit == best.suit and card.rank > best.rank or card.suit == trumps and best.suit ~= trumps
end

function turn(state)
  local led, best, winner
  for seat in seats_from(state.leader) do
    local player = state.players[seat]
    local card = choose(player.name, playable(player.hand, led), best)
    for i, held in ipairs(player.hand) do
      if held == card then table.remove(player.hand, i) break end
    end
    led = led or card.suit
    if not best or beats(card, best, state.trumps) then best, winner = card, seat end
  end
  state.leader, state.players[winner].points = winner, state.players[winner].points + 1
  if #state.players[1].hand > 0 then return end
  if state.deals < rules.deals then return deal_hands(state) end
  local most, leaders = -1, {}
  for _, player in ipairs(state.players) do
    if player.points > most then most, leaders = player.points, {} end
    if player.points == most then leaders[#leaders + 1] = player.name end
  end
  return leaders, { most = most }
end

strategies = {
  greedy = function(state, options, _, best)
    local cards = table.move(options, 1, #options, 1, {})
    table.sort(cards, function(a, b) return a.rank < b.rank end)
    for _, card in ipairs(cards) do
      if best and beats(card, best, state.trumps) then return card end
    end
    return cards[best and 1 or #cards]
  end,
}
