-- Spells
-- A duel of creatures and spells, written with closures, methods, varargs and functions in tables.
rules = { life = 20, deck = 24, hand = 4 }
sides = { "north", "south" }

local function filter(list, keep)
  local kept = {}
  for _, item in ipairs(list) do
    if keep(item) then table.insert(kept, item) end
  end
  return kept
end

local function sum(...)
  local total = 0
  for i = 1, select("#", ...) do total = total + select(i, ...) end
  return total
end

local Mage = {}
function Mage.draw(mage, cards)
  for _ = 1, cards or 1 do
    if #mage.library == 0 then mage.life = mage.life - 2 else table.insert(mage.hand, table.remove(mage.library)) end
  end
end

local function burn(damage) return function(_, foe) foe.life = foe.life - damage end end
local function mend(life) return function(mage) mage.life = math.min(rules.life, mage.life + life) end end
local function summon(power, health)
  return function(mage) mage.field[#mage.field + 1] = { power = power, health = health } end
end
local function both(...)
  local effects = { ... }
  return function(...)
    for _, effect in ipairs(effects) do effect(...) end
  end
end

local spells = {
  spark = { mana = 1, cast = burn(2) },
  blaze = { mana = 4, cast = burn(5) },
  balm = { mana = 2, cast = both(mend(4), function(mage) Mage.draw(mage) end) },
  imp = { mana = 1, cast = summon(1, 2) },
  wolf = { mana = 3, cast = summon(3, 3) },
  giant = { mana = 6, cast = both(summon(6, 6), burn(1)) },
  hail = {
    mana = 3,
    cast = function(_, foe)
      for _, beast in ipairs(foe.field) do beast.health = beast.health - roll(3) end
    end,
  },
}
local names = {}
for name in pairs(spells) do names[#names + 1] = name end
table.sort(names)

function setup()
  local state = { active = "north", round = 1 }
  for _, side in ipairs(sides) do
    local mage = { life = rules.life, library = {}, hand = {}, field = {} }
    for i = 1, rules.deck do mage.library[i] = names[roll(#names)] end
    Mage.draw(mage, rules.hand)
    state[side] = mage
  end
  return state
end

local function stronger(a, b) return a.power * 1.5 + a.health > b.power * 1.5 + b.health end

local function fight(mage, foe)
  table.sort(mage.field, stronger)
  table.sort(foe.field, stronger)
  local through = {}
  for i, beast in ipairs(mage.field) do
    local blocker = foe.field[i]
    if blocker then
      blocker.health, beast.health = blocker.health - beast.power, beast.health - blocker.power
    else
      through[#through + 1] = beast.power
    end
  end
  return sum(table.unpack(through))
end

function turn(state)
  local side, other = state.active, state.active == "north" and "south" or "north"
  local mage, foe, mana = state[side], state[other], math.min(8, (state.round + 1) // 2)
  local function pay(cost) mana = mana - cost end
  Mage.draw(mage)
  while true do
    local options = filter(mage.hand, function(name) return spells[name].mana <= mana end)
    if #options == 0 then break end
    local name = choose(side, options, "cast")
    for i = #mage.hand, 1, -1 do
      if mage.hand[i] == name then table.remove(mage.hand, i) break end
    end
    pay(spells[name].mana)
    spells[name].cast(mage, foe)
    say(side .. " casts " .. name .. ", and has " .. mana .. " mana left.")
  end
  foe.life = foe.life - fight(mage, foe)
  for _, each in ipairs({ mage, foe }) do each.field = filter(each.field, function(beast) return beast.health > 0 end) end
  if foe.life <= 0 or mage.life <= 0 then return foe.life <= 0 and side or other, { rounds = state.round } end
  state.active, state.round = other, state.round + 1
end
