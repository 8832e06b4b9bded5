-- Chutes and Ladders
-- Roll, move, and climb any ladder or slide down any chute that you land on. The first to reach the last square wins.

rules = {
  players = 2,
  squares = 100,
  die = 6,
  overshoot = "stay",
  head_start = 0,
  jumps = {
    [1] = 38, [4] = 14, [9] = 31, [21] = 42, [28] = 84, [36] = 44, [51] = 67, [71] = 91, [80] = 100,
    [16] = 6, [47] = 26, [49] = 11, [56] = 53, [62] = 19, [64] = 60, [87] = 24, [93] = 73, [95] = 75, [98] = 78,
  },
}
rule_info = {
  players = { min = 1, max = 8, tune = false, meaning = "players, who move in turn" },
  squares = { min = 10, max = 1000, tune = false, meaning = "the last square; a jump past it does not count" },
  die = { min = 2, max = 10, meaning = "faces of the die" },
  overshoot = { values = { "stay", "win" }, meaning = "what a roll past the last square does" },
  head_start = { min = 0, max = 9, meaning = "the square on which all but the first player start" },
  jumps = { meaning = "the square that each ladder or chute leads to" },
}
presets = { solo = { players = 1 } }

local seats = { "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth" }
sides = { table.unpack(seats, 1, rules.players) }

function setup()
  local squares = { 0 }
  for player = 2, rules.players do squares[player] = rules.head_start end
  return { squares = squares, player = 1 }
end

function turn(state)
  local player, face = state.player, roll(rules.die)
  local square = state.squares[player] + face
  if square > rules.squares then
    square = rules.overshoot == "win" and rules.squares or state.squares[player]
  end
  say(sides[player], "rolls", face, "and is on", square)

  local jump = rules.jumps[square]
  if jump and jump <= rules.squares and square < rules.squares then
    say(jump > square and "- up a ladder to" or "- down a chute to", jump)
    square = jump
  end
  state.squares[player] = square
  if square == rules.squares then return sides[player] end
  state.player = player % rules.players + 1
end
