-- Deck-builder
-- Play action cards, spend your hand's coins on better cards, and own the most points when the castles or three piles
-- run out. A hand is drawn as its turn begins, so nothing is secret.

rules = {
  players = 2,
  hand = 5,
  rounds = 40,
  equal_turns = false,
  -- `start` is how many each player begins with, and the last card's pile ends the game. A card that `scraps` throws
  -- cards away for good, and one that `fines` gives each rival a card from the first pile with negative points.
  cards = {
    { name = "groat", cost = 0, pile = 40, start = 7, action = false, coins = 1, points = 0, draws = 0, actions = 0, buys = 0, scraps = 0, fines = 0 },
    { name = "florin", cost = 3, pile = 40, start = 0, action = false, coins = 2, points = 0, draws = 0, actions = 0, buys = 0, scraps = 0, fines = 0 },
    { name = "ducat", cost = 6, pile = 30, start = 0, action = false, coins = 3, points = 0, draws = 0, actions = 0, buys = 0, scraps = 0, fines = 0 },
    { name = "shrine", cost = 2, pile = 10, start = 0, action = true, coins = 0, points = 0, draws = 0, actions = 0, buys = 0, scraps = 2, fines = 0 },
    { name = "tavern", cost = 3, pile = 10, start = 0, action = true, coins = 0, points = 0, draws = 1, actions = 2, buys = 0, scraps = 0, fines = 0 },
    { name = "pedlar", cost = 3, pile = 10, start = 0, action = true, coins = 2, points = 0, draws = 0, actions = 0, buys = 1, scraps = 0, fines = 0 },
    { name = "library", cost = 4, pile = 10, start = 0, action = true, coins = 0, points = 0, draws = 3, actions = 0, buys = 0, scraps = 0, fines = 0 },
    { name = "bazaar", cost = 5, pile = 10, start = 0, action = true, coins = 1, points = 0, draws = 1, actions = 1, buys = 1, scraps = 0, fines = 0 },
    { name = "mill", cost = 5, pile = 10, start = 0, action = true, coins = 0, points = 0, draws = 2, actions = 1, buys = 0, scraps = 0, fines = 0 },
    { name = "bailiff", cost = 5, pile = 10, start = 0, action = true, coins = 0, points = 0, draws = 0, actions = 0, buys = 0, scraps = 0, fines = 1 },
    { name = "debt", cost = 0, pile = 4, start = 0, action = false, coins = 0, points = -1, draws = 0, actions = 0, buys = 0, scraps = 0, fines = 0 },
    { name = "cottage", cost = 2, pile = 8, start = 3, action = false, coins = 0, points = 1, draws = 0, actions = 0, buys = 0, scraps = 0, fines = 0 },
    { name = "manor", cost = 5, pile = 8, start = 0, action = false, coins = 0, points = 3, draws = 0, actions = 0, buys = 0, scraps = 0, fines = 0 },
    { name = "castle", cost = 8, pile = 8, start = 0, action = false, coins = 0, points = 6, draws = 0, actions = 0, buys = 0, scraps = 0, fines = 0 },
  },
}
rule_info = {
  players = { min = 2, max = 4, tune = false, meaning = "players at the table" },
  hand = { min = 3, max = 8, meaning = "cards drawn for a turn" },
  rounds = { min = 1, max = 200, tune = false, meaning = "rounds after which the game ends in any case" },
  equal_turns = { meaning = "whether the last round is played out" },
  cards = { meaning = "the cards on sale" },
  ["cards.*.cost"] = { min = 0, max = 12 },
}
hidden = false

sides = {}
for seat = 1, rules.players do sides[seat] = "player" .. seat end

local cards, card_named, fine = rules.cards, {}, nil
for _, card in ipairs(cards) do
  assert(card.name ~= "pass" and not card_named[card.name], "Each card needs a name of its own, other than pass.")
  card_named[card.name] = card
  if card.points < 0 and not fine then fine = card end
end
assert(#cards > 0, "There must be some cards.")
local last_card = cards[#cards]

local function draw(state, player, count)
  for _ = 1, count do
    if #player.deck == 0 then player.deck, player.discards = player.discards, {} end
    local size = #player.deck
    if size == 0 then return end
    local at = roll(size)
    state.hand[#state.hand + 1] = player.deck[at]
    player.deck[at] = player.deck[size]
    player.deck[size] = nil
  end
end

local function gain(state, player, card)
  state.piles[card.name] = state.piles[card.name] - 1
  player.discards[#player.discards + 1] = card.name
  player.points = player.points + card.points
end

function setup()
  local state = { piles = {}, players = {}, hand = {}, played = {}, coins = 0, actions = 0, buys = 0, mover = 1, round = 1 }
  for _, card in ipairs(cards) do state.piles[card.name] = card.pile end
  for seat = 1, rules.players do
    local player = { deck = {}, discards = {}, points = 0 }
    for _, card in ipairs(cards) do
      for _ = 1, card.start do player.deck[#player.deck + 1] = card.name end
      player.points = player.points + card.start * card.points
    end
    state.players[seat] = player
  end
  return state
end

local function place_of(list, name)
  for at, item in ipairs(list) do
    if item == name then return at end
  end
end

-- Takes a card of the mover's choice from the hand, or nothing.
local function pick_from_hand(state, actions_only, tag)
  local options = { "pass" }
  for _, name in ipairs(state.hand) do
    if (card_named[name].action or not actions_only) and not place_of(options, name) then options[#options + 1] = name end
  end
  local name = #options > 1 and choose(sides[state.mover], options, tag) or "pass"
  if name == "pass" then return nil end
  table.remove(state.hand, place_of(state.hand, name))
  say(sides[state.mover], tag == "play" and "plays" or "scraps", name)
  return card_named[name]
end

local function act(state, player, card)
  state.played[#state.played + 1] = card.name
  state.actions, state.buys = state.actions - 1 + card.actions, state.buys + card.buys
  state.coins = state.coins + card.coins
  draw(state, player, card.draws)
  for _ = 1, card.scraps do
    local scrapped = pick_from_hand(state, false, "scrap")
    if not scrapped then break end
    player.points = player.points - scrapped.points
  end
  for _ = 1, fine and card.fines or 0 do
    for steps = 1, rules.players - 1 do
      if state.piles[fine.name] > 0 then gain(state, state.players[(state.mover + steps - 1) % rules.players + 1], fine) end
    end
  end
end

local function shop(state, player)
  for _, name in ipairs(state.hand) do
    if not card_named[name].action then state.coins = state.coins + card_named[name].coins end
  end
  while state.buys > 0 do
    local options = { "pass" }
    for _, card in ipairs(cards) do
      if card.cost <= state.coins and state.piles[card.name] > 0 and card ~= fine then options[#options + 1] = card.name end
    end
    local name = choose(sides[state.mover], options, "buy")
    if name == "pass" then return end
    say(sides[state.mover], "buys", name)
    state.coins, state.buys = state.coins - card_named[name].cost, state.buys - 1
    gain(state, player, card_named[name])
  end
end

local function is_over(state)
  local ends_round = state.mover == rules.players
  if rules.equal_turns and not ends_round then return false end
  local empty = 0
  for _, card in ipairs(cards) do
    if state.piles[card.name] <= 0 then empty = empty + 1 end
  end
  return empty >= 3 or state.piles[last_card.name] <= 0 or (ends_round and state.round >= rules.rounds)
end

local function leaders(state)
  local most, found = state.players[1].points, {}
  for seat, player in ipairs(state.players) do
    if player.points > most then most, found = player.points, {} end
    if player.points == most then found[#found + 1] = sides[seat] end
  end
  return found, { winning_points = most }
end

function turn(state)
  local player = state.players[state.mover]
  draw(state, player, rules.hand)
  state.actions, state.buys = 1, 1
  while state.actions > 0 do
    local card = pick_from_hand(state, true, "play")
    if not card then break end
    act(state, player, card)
  end
  shop(state, player)

  for _, name in ipairs(state.played) do player.discards[#player.discards + 1] = name end
  for _, name in ipairs(state.hand) do player.discards[#player.discards + 1] = name end
  state.hand, state.played, state.coins, state.actions, state.buys = {}, {}, 0, 0, 0
  if is_over(state) then return leaders(state) end
  if state.mover == rules.players then state.round = state.round + 1 end
  state.mover = state.mover % rules.players + 1
end

local function actions_in(list)
  local found = 0
  for _, name in ipairs(list) do
    if card_named[name].action then found = found + 1 end
  end
  return found
end

-- Points count for more as the last pile runs down.
local function worth(state, card, wants_action)
  if card == last_card then return 100 end
  if card.action then return wants_action and 0.9 * (card.draws + card.coins) + 1.5 * card.fines or 0 end
  local left = state.piles[last_card.name]
  return (card.coins > 1 and card.coins or 0) + (left <= 2 and 2.1 or left <= 4 and card.points > 1 and 1.1 or 0) * card.points
end

strategies = {
  -- Buys coins, one strong action card, and then points.
  thrifty = function(state, options, _, tag)
    local player, best, best_worth = state.players[state.mover], "pass", 0
    local wants_action = tag == "buy"
      and actions_in(player.deck) + actions_in(player.discards) + actions_in(state.hand) + actions_in(state.played) == 0
    for _, name in ipairs(options) do
      local card, value = card_named[name], 0
      if card and tag == "buy" then value = worth(state, card, wants_action) end
      if card and tag == "play" then value = 1 + 10 * card.actions + card.draws end
      if card and tag == "scrap" then value = -card.points end
      if value > best_worth then best, best_worth = name, value end
    end
    return best
  end,
}
