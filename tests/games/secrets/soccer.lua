-- Grid soccer
-- Two players pick a step at the same moment, and a coin says whose is made first. A player who steps into the other
-- stays put, and the other has the ball. Carrying it through the middle of the far end wins.

rules = { length = 5, width = 4 }
sides = { "west", "east" }

local steps = { "north", "south", "east", "west", "stand" }
local across = { north = -1, south = 1 }
local along = { east = 1, west = -1 }

function setup()
  local west, east = { x = 2, y = 2 }, { x = rules.length - 1, y = rules.width - 1 }
  return { west, east, ball = roll(2) }
end

function view(state) return state end

local function scores(state, player, step)
  local me, other = state[player], state[3 - player]
  local x, y = me.x + (along[step] or 0), me.y + (across[step] or 0)
  if x == (player == 1 and rules.length + 1 or 0) then return state.ball == player and y > 1 and y < rules.width end
  if x == other.x and y == other.y then
    state.ball = 3 - player
  elseif x >= 1 and x <= rules.length and y >= 1 and y <= rules.width then
    me.x, me.y = x, y
  end
end

function turn(state)
  local picks = { choose("west", steps), choose("east", steps) }
  local first = roll(2)
  if scores(state, first, picks[first]) then return sides[first] end
  if scores(state, 3 - first, picks[3 - first]) then return sides[3 - first] end
end
