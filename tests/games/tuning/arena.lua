-- Arena
-- Four fighters of three numbers each trade blows, and each has a trick of its own. A coin decides who starts.

rules = {
  left = "wolf", right = "bear",
  wolf_life = 24, wolf_die = 5, wolf_bite = 2,
  bear_life = 38, bear_die = 8, bear_hide = 1,
  hare_life = 20, hare_die = 7, hare_leap = 25,
  viper_life = 18, viper_die = 6, viper_venom = 9,
}
local fighters = { "wolf", "bear", "hare", "viper" }
rule_info = {
  left = { values = fighters, tune = false },
  right = { values = fighters, tune = false },
  ["*_life"] = { min = 10, max = 45 },
  ["*_die"] = { min = 3, max = 12 },
  wolf_bite = { min = 0, max = 5, meaning = "added against a fighter at half its life or less" },
  bear_hide = { min = 0, max = 3, meaning = "taken off each blow" },
  hare_leap = { min = 0, max = 50, meaning = "the chance in a hundred of avoiding a blow" },
  viper_venom = { min = 2, max = 20, meaning = "dealt in place of a roll of 1" },
}
sides = { "left", "right" }

local other = { left = "right", right = "left" }

function setup()
  return { left = rules[rules.left .. "_life"], right = rules[rules.right .. "_life"], player = sides[roll(2)] }
end

function turn(state)
  local player, enemy = state.player, other[state.player]
  local striker, struck = rules[player], rules[enemy]
  state.player = enemy
  if struck == "hare" and spin { rules.hare_leap, 100 - rules.hare_leap } == 1 then return end

  local blow = roll(rules[striker .. "_die"])
  if striker == "viper" and blow == 1 then
    blow = rules.viper_venom
  elseif struck == "bear" then
    blow = math.max(0, blow - rules.bear_hide)
  end
  if striker == "wolf" and 2 * state[enemy] <= rules[struck .. "_life"] then blow = blow + rules.wolf_bite end
  state[enemy] = state[enemy] - blow
  if state[enemy] <= 0 then return player end
end
