-- The hare may stroll or risk a sprint. The tortoise just rolls.
rules = { goal = 20, head_start = 0 }
rule_info = {
  goal = { min = 5, max = 60, meaning = "squares to the finish" },
  head_start = { min = 0, max = 4, meaning = "the tortoise's first square" },
}
sides = { "hare", "tortoise" }

function setup()
  return { hare = 0, tortoise = rules.head_start }
end

function turn(state)
  if choose("hare", { "stroll", "sprint" }) == "stroll" then
    state.hare = state.hare + 2
  elseif roll(6) > 3 then
    state.hare = state.hare + 5
  else
    say("The hare takes a nap.")
  end
  if state.hare >= rules.goal then return "hare" end

  state.tortoise = state.tortoise + roll(4)
  if state.tortoise >= rules.goal then return "tortoise" end
end
