-- First Orchard
-- A co-operative game for the very young: pick all the fruit before the raven reaches the orchard.
-- The die shows one of the trees, the basket (pick from any tree) or the raven.

rules = { trees = 4, fruit = 4, raven_steps = 5 }
rule_info = {
  trees = { min = 1, max = 8, meaning = "trees, each with a face of the die" },
  fruit = { min = 1, max = 20, meaning = "fruit on each tree" },
  raven_steps = { min = 1, max = 30, meaning = "steps that the raven needs" },
}
sides = { "players" }
outcomes = { "raven" }

function setup()
  local trees = {}
  for tree = 1, rules.trees do trees[tree] = rules.fruit end
  return { trees = trees, raven = 0 }
end

local function trees_with_fruit(state)
  local found = {}
  for tree, fruit in ipairs(state.trees) do
    if fruit > 0 then table.insert(found, tree) end
  end
  return found
end

function turn(state)
  local face = roll(rules.trees + 2)
  if face == rules.trees + 2 then
    state.raven = state.raven + 1
    say("The raven takes a step.")
  else
    local tree = face
    if face == rules.trees + 1 then
      say("The basket!")
      tree = choose("players", trees_with_fruit(state))
    end
    say(state.trees[tree] > 0 and "A fruit is picked." or "That tree is bare.")
    state.trees[tree] = math.max(state.trees[tree] - 1, 0)
    table.sort(state.trees) -- the trees are alike, and forgetting which is which leaves far fewer states
  end

  local left = 0
  for _, fruit in ipairs(state.trees) do left = left + fruit end
  if left == 0 then return "players", { fruit_left = 0, raven_steps = state.raven } end
  if state.raven == rules.raven_steps then return "raven", { fruit_left = left, raven_steps = state.raven } end
end

strategies = {
  fullest = function(state, trees) return trees[#trees] end,
  emptiest = function(state, trees) return trees[1] end,
}
