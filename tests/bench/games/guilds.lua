-- Guilds
-- A deck-builder. Put your crafts to work, buy with the hand's coins, and own the most land when the manors run out.
rules = { players = 2, hand_size = 5, manors = 8 }

local catalogue = {
  { name = "tin", price = 0, coins = 1, stock = 46 },
  { name = "bronze", price = 3, coins = 2, stock = 40 },
  { name = "amber", price = 6, coins = 3, stock = 30 },
  { name = "hut", price = 2, land = 1, stock = 8 },
  { name = "barn", price = 5, land = 3, stock = 8 },
  { name = "manor", price = 8, land = 6, stock = rules.manors },
  { name = "mason", price = 4, craft = true, cards = 3, stock = 10 },
  { name = "weaver", price = 3, craft = true, cards = 1, plays = 2, stock = 10 },
  { name = "pedlar", price = 5, craft = true, cards = 1, plays = 1, purchases = 1, wage = 1, stock = 10 },
  { name = "scribe", price = 5, craft = true, cards = 2, plays = 1, stock = 10 },
  { name = "juggler", price = 5, craft = true, plays = 2, purchases = 1, wage = 2, stock = 10 },
}
local by_name, seats = {}, {}
for _, card in ipairs(catalogue) do by_name[card.name] = card end
for seat = 1, rules.players do seats[seat] = "seat " .. seat end
sides = seats

local function draw_cards(guild, wanted)
  for _ = 1, wanted do
    if #guild.deck == 0 then guild.deck, guild.used = guild.used, {} end
    local deck = guild.deck
    if #deck == 0 then return end
    local place = roll(#deck)
    deck[place], deck[#deck] = deck[#deck], deck[place]
    table.insert(guild.hand, table.remove(deck))
  end
end

function setup()
  local state = { stock = {}, guilds = {}, seat = 1 }
  for _, card in ipairs(catalogue) do state.stock[card.name] = card.stock end
  for seat = 1, rules.players do
    local guild = { deck = {}, hand = {}, used = {}, land = 3, masons = 0 }
    for place = 1, 10 do guild.deck[place] = place > 7 and "hut" or "tin" end
    draw_cards(guild, rules.hand_size)
    state.guilds[seat] = guild
  end
  return state
end

local function find(list, wanted)
  for place, name in ipairs(list) do
    if name == wanted then return place end
  end
end

local function work(seat, guild, table_cards)
  local plays, purchases, coins = 1, 1, 0
  while plays > 0 do
    local options = { "done" }
    for _, name in ipairs(guild.hand) do
      if by_name[name].craft then options[#options + 1] = name end
    end
    local name = #options > 1 and choose(seat, options, "work") or "done"
    if name == "done" then break end
    table.insert(table_cards, table.remove(guild.hand, find(guild.hand, name)))
    local card = by_name[name]
    plays, purchases, coins = plays + (card.plays or 0) - 1, purchases + (card.purchases or 0), coins + (card.wage or 0)
    draw_cards(guild, card.cards or 0)
  end
  return purchases, coins
end

local function shop(state, seat, guild, purchases, coins)
  for _ = 1, purchases do
    local options = { "done" }
    for _, card in ipairs(catalogue) do
      if card.price <= coins and state.stock[card.name] > 0 then options[#options + 1] = card.name end
    end
    local name = choose(seat, options, "shop")
    if name == "done" then return end
    coins, state.stock[name] = coins - by_name[name].price, state.stock[name] - 1
    guild.land = guild.land + (by_name[name].land or 0)
    if name == "mason" then guild.masons = guild.masons + 1 end
    table.insert(guild.used, name)
  end
end

local function richest(state)
  local leader, level = 1, false
  for seat = 2, rules.players do
    local gap = state.guilds[seat].land - state.guilds[leader].land
    if gap >= 0 then leader, level = gap > 0 and seat or leader, gap == 0 end
  end
  return level and "draw" or seats[leader]
end

function turn(state)
  local seat, guild, table_cards = seats[state.seat], state.guilds[state.seat], {}
  local purchases, coins = work(seat, guild, table_cards)
  for _, name in ipairs(guild.hand) do coins = coins + (by_name[name].coins or 0) end
  shop(state, seat, guild, purchases, coins)
  for _, name in ipairs(table_cards) do table.insert(guild.used, name) end
  for _, name in ipairs(guild.hand) do table.insert(guild.used, name) end
  guild.hand = {}
  draw_cards(guild, rules.hand_size)
  local sold_out = 0
  for _, left in pairs(state.stock) do
    if left == 0 then sold_out = sold_out + 1 end
  end
  if state.stock.manor == 0 or sold_out >= 3 then return richest(state) end
  state.seat = state.seat % rules.players + 1
end

strategies = {
  thrifty = function(state, options, _, tag)
    if tag == "work" then return options[#options] end
    if find(options, "manor") then return "manor" end
    if state.stock.manor <= 4 and find(options, "barn") then return "barn" end
    if find(options, "amber") then return "amber" end
    if state.guilds[state.seat].masons == 0 and find(options, "mason") then return "mason" end
    return find(options, "bronze") and "bronze" or "done"
  end,
}
