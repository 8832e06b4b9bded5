-- The fish race, as a script
-- The built-in race again, as a template for your own game. A fish's colour moves it towards the sea;
-- a fisher's colour moves the boat, which catches every fish that it reaches.

rules = {
  board_length = 11, colours = 6, fishers = 2, fish_start = 0,
  caught_roll = "boat", safe_roll = "nothing", tie = "fish",
}
rule_info = {
  board_length = { min = 1, max = 1000, meaning = "strips of river between the boat and the sea" },
  colours = { min = 2, max = 64, meaning = "faces of the die: one for each fisher and each fish" },
  fishers = { min = 1, max = 63, meaning = "colours that move the boat" },
  fish_start = { min = 0, max = 1000, meaning = "the strip on which the fish start; 0 for the middle one" },
  caught_roll = { values = { "boat", "nothing" }, meaning = "what a caught fish's colour does" },
  safe_roll = { values = { "nothing", "any_fish" }, meaning = "what a safe fish's colour does" },
  tie = { values = { "fish", "fishers", "draw" }, meaning = "who gets an even split" },
}
presets = { simple = {}, box = { safe_roll = "any_fish", tie = "draw" } }
sides = { "fish", "fishers" }

local length, colours, fishers = rules.board_length, rules.colours, rules.fishers
local fish = colours - fishers
assert(fish >= 1, "fishers must be fewer than colours")
assert(rules.fish_start <= length, "fish_start must be a strip of the river")

-- The fish are alike, so the state only lists the strips of those in the river, the foremost first.
-- That leaves few states, which makes solving and simulating quick.
function setup()
  local start = rules.fish_start > 0 and rules.fish_start or (length + 1) // 2
  local river = {}
  for i = 1, fish do river[i] = start end
  return { boat = 0, caught = 0, river = river }
end

local function swim(river, i)
  local strip = river[i]
  while river[i - 1] == strip do i = i - 1 end -- move the first of those on this strip, to keep the order
  if strip == length then table.remove(river, i) else river[i] = strip + 1 end
  say(strip == length and "A fish reaches the sea." or "A fish swims on.")
end

local function sail(state, river)
  state.boat = state.boat + 1
  say("The boat sails on.")
  for i = #river, 1, -1 do
    if river[i] > state.boat then break end
    river[i], state.caught = nil, state.caught + 1
    say("It catches a fish.")
  end
end

local function ending(caught)
  local saved = fish - caught
  local winner = caught > saved and "fishers" or caught < saved and "fish" or rules.tie
  return winner, { caught = caught, saved = saved }
end

-- The die's faces are the fish in the river, then the safe fish, the caught fish and the fishers.
function turn(state)
  local river, face = state.river, roll(colours)
  if river[face] then
    swim(river, face)
  elseif face > fish or (face > fish - state.caught and rules.caught_roll == "boat") then
    sail(state, river)
  elseif face <= fish - state.caught and rules.safe_roll == "any_fish" then
    local places = {}
    for i = 1, #river do places[i] = i end
    swim(river, choose("fish", places))
  else
    say("Nothing moves.")
  end
  if not river[1] then return ending(state.caught) end
end

strategies = {
  front = function(state, places) return places[1] end,
  back = function(state, places) return places[#places] end,
}
