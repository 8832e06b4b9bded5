-- Noughts and crosses
-- Three in a line win.

rules = { by_lot = false }
sides = { "first", "second" }

local marks = { "X", "O" }
local lines = { { 1, 2, 3 }, { 4, 5, 6 }, { 7, 8, 9 }, { 1, 4, 7 }, { 2, 5, 8 }, { 3, 6, 9 }, { 1, 5, 9 }, { 3, 5, 7 } }

function setup()
  return { board = { "", "", "", "", "", "", "", "", "" }, mover = rules.by_lot and roll(2) or 1 }
end

function turn(state)
  local board, mark, free = state.board, marks[state.mover], {}
  for cell = 1, 9 do
    if board[cell] == "" then free[#free + 1] = cell end
  end
  board[choose(sides[state.mover], free)] = mark
  for _, line in ipairs(lines) do
    if board[line[1]] == mark and board[line[2]] == mark and board[line[3]] == mark then return sides[state.mover] end
  end
  if #free == 1 then return "draw" end
  state.mover = 3 - state.mover
end
