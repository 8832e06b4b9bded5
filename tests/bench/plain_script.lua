-- The baseline for scripted games: a script looped by plain Lua, with math.random for its dice and choices.
-- Usage: lua5.4 plain_script.lua GAME.lua GAMES. Prints games a CPU second.
local random = math.random
roll = random
function choose(_, options) return options[random(#options)] end
function say() end

dofile(arg[1])
local games, setup, turn, wins = math.tointeger(arg[2]), setup, turn, {}
local start = os.clock()
for _ = 1, games do
  local state, outcome = setup(), nil
  repeat outcome = turn(state) until outcome
  wins[outcome] = (wins[outcome] or 0) + 1
end
print(games / (os.clock() - start))
