-- Ladders
-- Split four dice into two sums and move up those ladders, on three at most. Rest to keep your places, or risk them.
rules = { players = 3, tops_needed = 3, daring = 5 }

local rungs, seats = {}, {}
for sum = 2, 12 do rungs[sum] = 13 - 2 * math.abs(sum - 7) end
for seat = 1, rules.players do seats[seat] = "seat " .. seat end
sides = seats

function setup()
  local kept = {}
  for seat = 1, rules.players do kept[seat] = {} end
  return { kept = kept, claimed = {}, markers = {}, marker_count = 0, moves = 0, seat = 1 }
end

local function rung(state, sum) return state.markers[sum] or state.kept[state.seat][sum] or 0 end

local function usable(state, sum)
  if state.claimed[sum] or rung(state, sum) >= rungs[sum] then return false end
  return state.marker_count < 3 or state.markers[sum] ~= nil
end

local function next_seat(state)
  state.markers, state.marker_count, state.moves = {}, 0, 0
  state.seat = state.seat % rules.players + 1
end

local function rest(state)
  local tops = 0
  for sum = 2, 12 do
    local marker = state.markers[sum]
    if marker then state.kept[state.seat][sum] = marker end
    if marker == rungs[sum] then state.claimed[sum] = state.seat end
    if state.claimed[sum] == state.seat then tops = tops + 1 end
  end
  return tops >= rules.tops_needed
end

function turn(state)
  local seat, splits = seats[state.seat], {}
  local w, x, y, z = roll(6), roll(6), roll(6), roll(6)
  for _, sums in ipairs({ { w + x, y + z }, { w + y, x + z }, { w + z, x + y } }) do
    if usable(state, sums[1]) then splits[#splits + 1] = { sums[1], sums[2] } end
    if usable(state, sums[2]) then splits[#splits + 1] = { sums[2], sums[1] } end
  end
  if #splits == 0 then return next_seat(state) end
  for _, sum in ipairs(choose(seat, splits, "split")) do
    if usable(state, sum) then
      if not state.markers[sum] then state.marker_count = state.marker_count + 1 end
      state.markers[sum], state.moves = rung(state, sum) + 1, state.moves + 1
    end
  end
  if choose(seat, { "risk", "rest" }, "again") == "risk" then return end
  if rest(state) then return seat end
  next_seat(state)
end

strategies = {
  careful = function(state, options, _, tag)
    if tag == "again" then return state.marker_count == 3 and state.moves >= rules.daring and "rest" or "risk" end
    local favourite, highest = nil, -math.huge
    for _, split in ipairs(options) do
      local merit = 0
      for _, sum in ipairs(split) do merit = merit + rungs[sum] / 13 + (state.markers[sum] and 1 or 0) end
      if merit > highest then favourite, highest = split, merit end
    end
    return favourite
  end,
}
