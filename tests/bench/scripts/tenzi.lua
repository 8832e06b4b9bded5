-- Roll ten dice, keep those with the commonest face, and roll the others again until all match.
sides = { "player" }

function setup() return { kept = 0 } end

function turn(state)
  local showing = { 0, 0, 0, 0, 0, 0 }
  for _, face in ipairs(dice(10 - state.kept, 6)) do showing[face] = showing[face] + 1 end
  state.kept = state.kept + (state.kept == 0 and math.max(table.unpack(showing)) or showing[1])
  if state.kept == 10 then return "player" end
end
