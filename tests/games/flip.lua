-- Flip
-- Lay a disc so that it closes a line of the other colour, which turns over. The most discs win.
rules = { size = 6 }
sides = { "dark", "light" }

local size, steps = rules.size, {}
for dx = -1, 1 do
  for dy = -1, 1 do
    if dx ~= 0 or dy ~= 0 then steps[#steps + 1] = { x = dx, y = dy } end
  end
end

local function cell(x, y) return x >= 1 and x <= size and y >= 1 and y <= size and (y - 1) * size + x or nil end

function setup()
  local discs, middle = {}, size // 2
  discs[cell(middle, middle)], discs[cell(middle + 1, middle + 1)] = 2, 2
  discs[cell(middle + 1, middle)], discs[cell(middle, middle + 1)] = 1, 1
  return { discs = discs, mover = 1, passed = false }
end

local function captures(discs, x, y, mover)
  local all = {}
  for _, step in ipairs(steps) do
    local line, at = {}, cell(x + step.x, y + step.y)
    while at and discs[at] == 3 - mover do
      line[#line + 1] = at
      at = cell(x + step.x * (#line + 1), y + step.y * (#line + 1))
    end
    if at and discs[at] == mover then table.move(line, 1, #line, #all + 1, all) end
  end
  return all
end

local function result(discs)
  local owned = { 0, 0 }
  for _, owner in pairs(discs) do owned[owner] = owned[owner] + 1 end
  local lead = owned[1] - owned[2]
  return lead == 0 and "draw" or sides[lead > 0 and 1 or 2], { lead = lead }
end

function turn(state)
  local moves = {}
  for y = 1, size do
    for x = 1, size do
      local turned = not state.discs[cell(x, y)] and captures(state.discs, x, y, state.mover)
      if turned and #turned > 0 then moves[#moves + 1] = { x = x, y = y, turned = turned } end
    end
  end
  if #moves == 0 and state.passed then return result(state.discs) end
  state.passed = #moves == 0
  if not state.passed then
    local move = choose(sides[state.mover], moves)
    state.discs[cell(move.x, move.y)] = state.mover
    for _, at in ipairs(move.turned) do state.discs[at] = state.mover end
  end
  state.mover = 3 - state.mover
end

strategies = {
  greedy = function(state, options)
    table.sort(options, function(a, b) return #a.turned > #b.turned end)
    return options[1]
  end,
}
