-- Craps
-- The pass line bet. On the first roll 7 or 11 wins, and 2, 3 or 12 loses. Any other total is the point,
-- which must come again before a 7.

rules = { naturals = { 7, 11 }, craps = { 2, 3, 12 }, seven_out = 7 }
rule_info = {
  naturals = { min = 2, max = 12, meaning = "totals that win on the first roll" },
  craps = { min = 2, max = 12, meaning = "totals that lose on the first roll" },
  seven_out = { min = 2, max = 12, meaning = "the total that loses once there is a point" },
}
sides = { "shooter", "house" }

local first_roll = {}
for _, total in ipairs(rules.craps) do first_roll[total] = "house" end
for _, total in ipairs(rules.naturals) do first_roll[total] = "shooter" end

function setup()
  return { point = false }
end

function turn(state)
  local total = roll(6) + roll(6)
  say("The dice show", total)
  if not state.point then
    if first_roll[total] then return first_roll[total] end
    state.point = total
    say("- that is the point.")
  elseif total == state.point then
    return "shooter"
  elseif total == rules.seven_out then
    return "house"
  end
end
