-- Nim
-- Take any number from one heap. Whoever takes the last wins.

rules = { heaps = { 9, 12, 14, 15 } }
sides = { "first", "second" }

function setup() return { heaps = { table.unpack(rules.heaps) }, mover = 1 } end

function turn(state)
  local moves, left = {}, 0
  for heap, size in ipairs(state.heaps) do
    for keep = 0, size - 1 do moves[#moves + 1] = { heap = heap, keep = keep } end
  end
  local move = choose(sides[state.mover], moves)
  state.heaps[move.heap] = move.keep
  for _, size in ipairs(state.heaps) do left = left + size end
  if left == 0 then return sides[state.mover] end
  state.mover = 3 - state.mover
end

strategies = {
  -- Leaves heaps whose bits cancel, wherever it can.
  perfect = function(state, moves)
    local bits = 0
    for _, size in ipairs(state.heaps) do bits = bits ~ size end
    for _, move in ipairs(moves) do
      if bits ~ state.heaps[move.heap] == move.keep then return move end
    end
    return moves[roll(#moves)]
  end,
}
