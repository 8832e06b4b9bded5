-- Shut the Box
-- Roll two dice, and shut any open tiles that add up to the total. Shut them all to win;
-- a total that the open tiles cannot make loses.

rules = { tiles = 9, one_die_at = 0 }
rule_info = {
  tiles = { min = 2, max = 12, meaning = "tiles, numbered from 1" },
  one_die_at = { min = 0, max = 12, meaning = "roll a single die once the open tiles add up to this or less" },
}
presets = { pub = { one_die_at = 6 } }
sides = { "player" }
outcomes = { "stuck" }

function setup()
  local open = {}
  for tile = 1, rules.tiles do open[tile] = true end
  return { open = open }
end

local function open_total(open)
  local total = 0
  for tile = 1, rules.tiles do total = total + (open[tile] and tile or 0) end
  return total
end

-- Every set of open tiles, none above `highest`, that adds up to `total`; those with the highest tiles come first.
local function ways(open, total, highest)
  if total == 0 then return { {} } end
  local found = {}
  for tile = math.min(total, highest), 1, -1 do
    if open[tile] then
      for _, way in ipairs(ways(open, total - tile, tile - 1)) do
        table.insert(way, tile)
        table.insert(found, way)
      end
    end
  end
  return found
end

function turn(state)
  local left = open_total(state.open)
  local total = roll(6) + (left > rules.one_die_at and roll(6) or 0)
  local options = ways(state.open, total, rules.tiles)
  say("Rolled", total)
  if #options == 0 then return "stuck", { left = left } end

  local tiles = choose("player", options)
  say("and shut", tiles)
  for _, tile in ipairs(tiles) do state.open[tile] = false end
  if left == total then return "player", { left = 0 } end
end

strategies = {
  highest = function(state, options) return options[1] end,
}
