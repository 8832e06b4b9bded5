-- Summit
-- Roll three dice and add two of them to pick a route up the mountain; if the third shows 6, climb two steps. You have
-- only a few ropes for a day's routes. Make camp to keep the day's climb: a roll with no way up loses it.
-- A turn here is one roll.

rules = { players = 3, ropes = 3, peaks_to_win = 3, heights = { 4, 5, 7, 8, 9, 8, 7, 5, 4 }, head_start = 0 }
rule_info = {
  players = { min = 2, max = 4, tune = false, meaning = "climbers" },
  ropes = { min = 1, max = 6, meaning = "routes that a climber may use in one day" },
  peaks_to_win = { min = 1, max = 5, meaning = "peaks that win; once all are taken, the most do" },
  heights = { min = 1, max = 20, meaning = "steps of the nine routes, for the sums 3 (or 2) to 11 (or 12)" },
  head_start = { min = 0, max = 3, meaning = "steps up the middle route that each later seat adds to its start" },
}
presets = { short = { players = 2, peaks_to_win = 2 } }
hidden = false

local ROUTES <const> = 9
local MIDDLE <const> = 5
assert(#rules.heights == ROUTES, "heights must have nine numbers.")

sides = {}
for seat = 1, rules.players do sides[seat] = "climber" .. seat end

local climb_or_camp = { "climb", "camp" }

local function route_of(sum) return math.max(1, math.min(ROUTES, sum - 2)) end

local function zeros()
  local list = {}
  for route = 1, ROUTES do list[route] = 0 end
  return list
end

-- `gains` are today's steps above the mover's camps, and `flags` the seat that has taken each peak.
function setup()
  local state = { camps = {}, gains = zeros(), flags = zeros(), ropes_used = 0, mover = 1 }
  for seat = 1, rules.players do
    state.camps[seat] = zeros()
    state.camps[seat][MIDDLE] = math.min((seat - 1) * rules.head_start, rules.heights[MIDDLE] - 1)
  end
  return state
end

local function steps_left(state, route)
  return rules.heights[route] - state.camps[state.mover][route] - state.gains[route]
end

local function offer(state, moves, sum, weather)
  local route = route_of(sum)
  if state.flags[route] > 0 or steps_left(state, route) == 0 then return end
  if state.gains[route] == 0 and state.ropes_used == rules.ropes then return end
  for _, move in ipairs(moves) do
    if move.route == route then return end
  end
  moves[#moves + 1] = { route = route, steps = math.min(weather == 6 and 2 or 1, steps_left(state, route)) }
end

local function end_day(state)
  for route = 1, ROUTES do state.gains[route] = 0 end
  state.ropes_used, state.mover = 0, state.mover % rules.players + 1
end

local function peaks_of(state, seat)
  local peaks = 0
  for _, flag in ipairs(state.flags) do
    if flag == seat then peaks = peaks + 1 end
  end
  return peaks
end

local function leaders(state)
  local most, found = 0, {}
  for seat = 1, rules.players do
    local peaks = peaks_of(state, seat)
    if peaks > most then most, found = peaks, {} end
    if peaks == most then found[#found + 1] = sides[seat] end
  end
  return found
end

local function make_camp(state)
  local camps = state.camps[state.mover]
  for route = 1, ROUTES do
    if state.gains[route] > 0 and steps_left(state, route) == 0 then state.flags[route] = state.mover end
    camps[route] = camps[route] + state.gains[route]
  end
end

function turn(state)
  local side, moves = sides[state.mover], {}
  local a, b, c = roll(6), roll(6), roll(6)
  offer(state, moves, a + b, c)
  offer(state, moves, a + c, b)
  offer(state, moves, b + c, a)
  if #moves == 0 then
    say(side, "rolls", a, b, c, "and falls back to camp")
    return end_day(state)
  end

  local move = choose(side, moves, "route")
  if state.gains[move.route] == 0 then state.ropes_used = state.ropes_used + 1 end
  state.gains[move.route] = state.gains[move.route] + move.steps
  say(side, "rolls", a, b, c, "and climbs", move.steps, "on route", move.route)
  if choose(side, climb_or_camp, "dare") == "climb" then return end

  say(side, "makes camp")
  make_camp(state)
  if peaks_of(state, state.mover) >= rules.peaks_to_win then return side end
  if peaks_of(state, 0) == 0 then return leaders(state) end
  end_day(state)
end

strategies = {
  -- Keeps to the routes that it has roped or nearly climbed, and camps at a peak or once its ropes are all out.
  careful = function(state, options, _, tag)
    if tag == "dare" then
      for route = 1, ROUTES do
        if state.gains[route] > 0 and steps_left(state, route) == 0 then return "camp" end
      end
      return state.ropes_used < rules.ropes and "climb" or "camp"
    end
    local best, best_worth = nil, 0
    for _, move in ipairs(options) do
      local worth = move.steps / steps_left(state, move.route) + (state.gains[move.route] > 0 and 0.5 or 0)
      if worth > best_worth then best, best_worth = move, worth end
    end
    return best
  end,
}
