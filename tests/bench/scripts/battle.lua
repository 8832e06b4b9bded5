-- Up to three dice attack and up to two defend. The highest are compared in pairs, and the defender wins ties.
rules = { attackers = 30, defenders = 30 }
sides = { "attacker", "defender" }

function setup() return { attackers = rules.attackers, defenders = rules.defenders } end

function turn(state)
  local attack, defence = dice(math.min(3, state.attackers), 6), dice(math.min(2, state.defenders), 6)
  for i = 1, math.min(#attack, #defence) do
    if attack[i] > defence[i] then
      state.defenders = state.defenders - 1
    else
      state.attackers = state.attackers - 1
    end
  end
  if state.defenders == 0 then return "attacker", { survivors = state.attackers } end
  if state.attackers == 0 then return "defender", { survivors = state.defenders } end
end
