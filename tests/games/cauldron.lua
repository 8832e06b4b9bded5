-- Cauldron
-- Draw chips from your bag until you stop or it boils over, then spend the brew on better chips.
rules = { players = 3, rounds = 8, boiling_point = 7 }

local chips = {
  ember = { heat = 1, worth = 1 },
  coal = { heat = 2, worth = 2 },
  flame = { heat = 3, worth = 3 },
  moss = { worth = 1, price = 3 },
  fern = { worth = 2, price = 6, cools = 1 },
  root = { worth = 3, price = 9 },
  pearl = { worth = 1, price = 11, points = 2 },
}
local names = {}
for p = 1, rules.players do names[p] = "brewer" .. p end
sides = names

function setup()
  local state = { round = 1, mover = 1, brewers = {}, shop = {}, heat = 0 }
  for name, chip in pairs(chips) do
    if chip.price then state.shop[name] = 2 + rules.players end
  end
  for p = 1, rules.players do
    state.brewers[p] = { bag = { ember = 4, coal = 2, flame = 1, moss = 2 }, points = 0, spills = 0 }
  end
  return state
end

local function size(bag)
  local total = 0
  for _, count in pairs(bag) do total = total + count end
  return total
end

local function brew(state, side, brewer)
  local pot, worth, bonus = {}, 0, 0
  state.heat = 0
  repeat
    local name = take(brewer.bag)
    local chip = chips[name]
    pot[name] = (pot[name] or 0) + 1
    worth, bonus = worth + chip.worth, bonus + (chip.points or 0)
    state.heat = math.max(0, state.heat + (chip.heat or 0) - (chip.cools or 0))
  until state.heat > rules.boiling_point or size(brewer.bag) == 0 or choose(side, { "draw", "stop" }, "brew") == "stop"
  for name, count in pairs(pot) do brewer.bag[name] = brewer.bag[name] + count end
  return worth, bonus
end

local function shop(state, side, brewer, coins)
  for _ = 1, 2 do
    local wares = {}
    for name, left in pairs(state.shop) do
      if left > 0 and chips[name].price <= coins then wares[#wares + 1] = name end
    end
    table.sort(wares, function(a, b) return chips[a].price > chips[b].price end)
    table.insert(wares, "nothing")
    local name = choose(side, wares, "buy")
    if name == "nothing" then return end
    coins, state.shop[name] = coins - chips[name].price, state.shop[name] - 1
    brewer.bag[name] = (brewer.bag[name] or 0) + 1
  end
end

local function result(state)
  local best, leaders, spills = -1, {}, 0
  for p, brewer in ipairs(state.brewers) do
    spills = spills + brewer.spills
    if brewer.points > best then best, leaders = brewer.points, {} end
    if brewer.points == best then table.insert(leaders, names[p]) end
  end
  return leaders, { winning_score = best, spills = spills }
end

function turn(state)
  local side, brewer = names[state.mover], state.brewers[state.mover]
  local worth, bonus = brew(state, side, brewer)
  if state.heat > rules.boiling_point then
    brewer.spills = brewer.spills + 1
    worth = worth // 2
  else
    brewer.points = brewer.points + worth // 3 + bonus + spin { 3, 2, 1 } - 1
  end
  shop(state, side, brewer, worth)
  state.mover = state.mover % rules.players + 1
  if state.mover > 1 then return end
  if state.round == rules.rounds then return result(state) end
  state.round = state.round + 1
end

strategies = {
  careful = function(state, options, side, tag)
    if tag == "buy" then return options[1] end
    return state.heat + roll(2) < rules.boiling_point and "draw" or "stop"
  end,
}
