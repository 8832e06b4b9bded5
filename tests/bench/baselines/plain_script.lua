-- The baseline for scripted games: a script looped by plain Lua, with math.random for its dice and choices.
-- Usage: lua5.4 plain_script.lua GAME.lua GAMES [STRATEGY]. Prints games a CPU second, and the mean turns.
local random, state = math.random, nil
roll = random
function choose(_, options) return options[random(#options)] end
function say() end

function take(bag)
  local drawn = 0
  for _, count in pairs(bag) do drawn = drawn + count end
  drawn = random(drawn)
  for key, count in pairs(bag) do
    if drawn <= count then
      bag[key] = count - 1
      return key
    end
    drawn = drawn - count
  end
end

dofile(arg[1])
if arg[3] then
  local strategy = strategies[arg[3]]
  function choose(side, options, tag) return strategy(state, options, side, tag) end
end

local games, setup, turn, turns = math.tointeger(arg[2]), setup, turn, 0
local start = os.clock()
for _ = 1, games do
  state = setup()
  repeat turns = turns + 1 until turn(state)
end
print(games / (os.clock() - start), turns / games)
