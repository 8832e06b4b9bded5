-- Five dice
-- Roll five dice up to three times, keeping any, then score them in one box. Each box is used once, and the aim is the
-- most points, so play it for those. A turn here is one roll or one decision.

rules = {
  boxes = {
    "ones", "twos", "threes", "fours", "fives", "sixes",
    "three_alike", "four_alike", "full_house", "short_run", "long_run", "five_alike", "chance",
  },
  rolls = 3, upper_goal = 63, upper_bonus = 35, five_alike_bonus = 100,
}
rule_info = {
  boxes = { meaning = "the boxes that are played" },
  rolls = { min = 1, max = 5, meaning = "rolls for each box" },
  upper_goal = { min = 1, max = 105, meaning = "points in the boxes from ones to sixes that earn the bonus" },
  upper_bonus = { min = 0, max = 100, meaning = "points for that" },
  five_alike_bonus = { min = 0, max = 200, meaning = "points for five alike once that box has scored" },
}
presets = { short = { boxes = { "full_house", "long_run", "chance" } }, chance = { boxes = { "chance" } } }
sides = { "player" }

local upper_boxes = { "ones", "twos", "threes", "fours", "fives", "sixes" }

-- What a hand scores in each box. A joker is five alike, standing in for a pattern.
local scores = {
  three_alike = function(hand) return hand.most >= 3 and hand.sum or 0 end,
  four_alike = function(hand) return hand.most >= 4 and hand.sum or 0 end,
  full_house = function(hand) return (hand.most == 3 and hand.faces == 2 or hand.joker) and 25 or 0 end,
  short_run = function(hand) return (hand.run >= 4 or hand.joker) and 30 or 0 end,
  long_run = function(hand) return (hand.run == 5 or hand.joker) and 40 or 0 end,
  five_alike = function(hand) return hand.most == 5 and 50 or 0 end,
  chance = function(hand) return hand.sum end,
}
local face_of, played = {}, {}
for face, box in ipairs(upper_boxes) do
  face_of[box] = face
  scores[box] = function(hand) return face * hand.showing[face] end
end

assert(#rules.boxes > 0, "boxes needs at least one box")
for _, box in ipairs(rules.boxes) do
  assert(scores[box], box .. " is no box. They are ones to sixes, three_alike, four_alike, full_house, short_run, "
    .. "long_run, five_alike and chance")
  assert(not played[box], "boxes has " .. box .. " twice")
  played[box] = true
end

-- The points still needed for the bonus, or 0 once it cannot be earned, so that such games share their states.
local function still_needed(needed, open)
  local possible = 0
  for face, box in ipairs(upper_boxes) do possible = possible + (open[box] and 5 * face or 0) end
  return needed > 0 and needed <= possible and needed or 0
end

function setup()
  local open = {}
  for box in pairs(played) do open[box] = true end
  return {
    open = open, needed = still_needed(rules.upper_goal, open), scored_five = false,
    showing = { 0, 0, 0, 0, 0, 0 }, to_roll = 5, rolls = rules.rolls,
  }
end

local function roll_dice(state)
  local rolled = dice(state.to_roll, 6)
  say("Rolled", rolled)
  for _, face in ipairs(rolled) do state.showing[face] = state.showing[face] + 1 end
  state.to_roll, state.rolls = 0, state.rolls - 1
end

-- Every distinct set of dice to keep, each as a list of faces.
local function ways_to_keep(showing)
  local ways = { {} }
  for face = 6, 1, -1 do
    for i = 1, #ways * showing[face] do
      local way = { table.unpack(ways[i]) }
      way[#way + 1] = face
      ways[#ways + 1] = way
    end
  end
  return ways
end

local function keep_dice(state)
  local kept = choose("player", ways_to_keep(state.showing), "keep")
  say("Kept", kept)
  state.showing, state.to_roll = { 0, 0, 0, 0, 0, 0 }, 5 - #kept
  for _, face in ipairs(kept) do state.showing[face] = state.showing[face] + 1 end
  if #kept == 5 then state.rolls = 0 end
end

local function read_hand(state)
  local hand, run = { showing = state.showing, sum = 0, most = 0, faces = 0, run = 0, joker = false }, 0
  for face, n in ipairs(state.showing) do
    run = n > 0 and run + 1 or 0
    hand.sum, hand.faces = hand.sum + face * n, hand.faces + math.min(n, 1)
    hand.most, hand.run = math.max(hand.most, n), math.max(hand.run, run)
    if n == 5 and played.five_alike then hand.joker = not state.open.five_alike and not state.open[upper_boxes[face]] end
  end
  return hand
end

local function fill_box(state)
  local hand, options = read_hand(state), {}
  for _, box in ipairs(rules.boxes) do
    if state.open[box] then options[#options + 1] = { name = box, points = scores[box](hand) } end
  end
  local box = choose("player", options, "box")
  local upper = face_of[box.name] and box.points or 0
  local bonus = hand.most == 5 and state.scored_five and rules.five_alike_bonus or 0
  if state.needed > 0 and upper >= state.needed then bonus = bonus + rules.upper_bonus end
  say("Scored", box.points, "in", box.name)
  if bonus > 0 then say("and a bonus of", bonus) end
  count("points", box.points + bonus)

  state.open[box.name] = nil
  state.needed = still_needed(state.needed - upper, state.open)
  if box.name == "five_alike" then state.scored_five = box.points > 0 end
  state.showing, state.to_roll, state.rolls = { 0, 0, 0, 0, 0, 0 }, 5, rules.rolls
end

function turn(state)
  if state.to_roll > 0 then
    roll_dice(state)
  elseif state.rolls > 0 then
    keep_dice(state)
  else
    fill_box(state)
    if next(state.open) == nil then return "player" end
  end
end

strategies = {
  -- Keeps the dice of the commonest face, and fills the box that scores most now.
  greedy = function(state, options, side, tag)
    local function worth(option)
      if tag == "box" then return option.points end
      return #option > 0 and option[1] == option[#option] and 10 * #option + option[1] or 0
    end
    local best = options[1]
    for _, option in ipairs(options) do
      if worth(option) > worth(best) then best = option end
    end
    return best
  end,
}
