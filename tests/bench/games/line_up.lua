-- Line up
-- Discs slide to the bottom of a rack. The first side with four in a straight line wins.
rules = { width = 7, height = 6, needed = 4 }
sides = { "light", "dark" }

local axes = { { 0, 1 }, { 1, 0 }, { 1, -1 }, { 1, 1 } }

function setup()
  local rack = {}
  for x = 1, rules.width do rack[x] = {} end
  return { rack = rack, player = 1 }
end

local function alike(rack, x, y, dx, dy, player)
  local found = 0
  while true do
    x, y = x + dx, y + dy
    local stack = rack[x]
    if not stack or stack[y] ~= player then return found end
    found = found + 1
  end
end

function turn(state)
  local rack, player, free = state.rack, state.player, {}
  for x, stack in ipairs(rack) do
    if #stack < rules.height then free[#free + 1] = x end
  end
  if #free == 0 then return "draw" end
  local x = choose(sides[player], free)
  table.insert(rack[x], player)
  local y = #rack[x]
  for _, axis in ipairs(axes) do
    local dx, dy = axis[1], axis[2]
    if alike(rack, x, y, dx, dy, player) + 1 + alike(rack, x, y, -dx, -dy, player) >= rules.needed then
      return sides[player]
    end
  end
  state.player = 3 - player
end
