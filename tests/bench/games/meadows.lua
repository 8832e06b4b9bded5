-- Meadows
-- Draw a tile from the bag and lay it beside the others, scoring its whole region. The map is keyed by "x,y".
rules = { tiles = { grass = 12, water = 8, wood = 10 }, players = 2 }
sides = { "ash", "birch" }

local steps = { north = { x = 0, y = 1 }, east = { x = 1, y = 0 }, south = { x = 0, y = -1 }, west = { x = -1, y = 0 } }
local worth = { grass = 1, water = 1.5, wood = 1.25 }

local function key(x, y) return x .. "," .. y end

local function copy(value)
  if type(value) ~= "table" then return value end
  local result = {}
  for k, v in pairs(value) do result[k] = copy(v) end
  return result
end

local function lay(state, x, y, kind)
  state.map[key(x, y)] = kind
  for _, step in pairs(steps) do
    local place = string.format("%d,%d", x + step.x, y + step.y)
    if state.map[place] == nil then
      state.map[place] = false
      table.insert(state.edge, { x = x + step.x, y = y + step.y })
    end
  end
end

function setup()
  local state = { bag = copy(rules.tiles), map = {}, edge = {}, score = { ash = 0, birch = 0 }, mover = 1 }
  lay(state, 0, 0, "grass")
  return state
end

local function region(map, x, y, kind, seen)
  local place = key(x, y)
  if seen[place] or map[place] ~= kind then return 0 end
  seen[place] = true
  local size = 1
  for _, step in pairs(steps) do size = size + region(map, x + step.x, y + step.y, kind, seen) end
  return size
end

function turn(state)
  local side, kind, places = sides[state.mover], take(state.bag), {}
  for i = 1, #state.edge do places[i] = i end
  local place = table.remove(state.edge, choose(side, places, kind))
  lay(state, place.x, place.y, kind)
  local points = math.floor(region(state.map, place.x, place.y, kind, {}) * worth[kind])
  state.score[side] = state.score[side] + points
  say(string.format("%s lays %s for %d points.", side, kind, points))
  local left = 0
  for _, tiles in pairs(state.bag) do left = left + tiles end
  if left == 0 then
    local lead = state.score.ash - state.score.birch
    return lead > 0 and "ash" or lead < 0 and "birch" or "draw", { lead = lead }
  end
  state.mover = 3 - state.mover
end
