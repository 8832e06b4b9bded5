-- The default race with as little work in a turn as it can have, so that the engine's own share shows most.
sides = { "fish", "fishers" }

local CAUGHT, SEA = -1, 12

function setup()
  return { boat = 0, fish = { 6, 6, 6, 6 }, caught = 0, saved = 0 }
end

function turn(state)
  local fish, face = state.fish, roll(6)
  local strip = fish[face]
  if not strip or strip == CAUGHT then
    local boat = state.boat + 1
    state.boat = boat
    for i = 1, 4 do
      if fish[i] == boat then fish[i], state.caught = CAUGHT, state.caught + 1 end
    end
  elseif strip < SEA then
    fish[face] = strip + 1
    if strip + 1 == SEA then state.saved = state.saved + 1 end
  end
  if state.caught + state.saved == 4 then return state.caught > 2 and "fishers" or "fish" end
end
