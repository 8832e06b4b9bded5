-- Clans
-- Two of four unlike clans raid each other's camp until one has no tents left. A coin decides who starts.
-- A raid burns as many tents as the clan's die shows, less the other's wall. A storm burns twice that, half the time.
-- Scouts may see a raid coming and turn it back, and ladders get over any wall.

rules = {
  north = "boar",
  south = "heron",
  clans = {
    { name = "boar", tents = 14, die = 6, wall = 0, scouts = 0, ladders = false },
    { name = "heron", tents = 10, die = 4, wall = 0, scouts = 3, ladders = true },
    { name = "badger", tents = 12, die = 4, wall = 1, scouts = 0, ladders = false },
    { name = "lynx", tents = 8, die = 8, wall = 0, scouts = 1, ladders = false },
  },
}
rule_info = {
  north = { tune = false, meaning = "the clan that plays north" },
  south = { tune = false, meaning = "the clan that plays south" },
  clans = { meaning = "a row for each clan" },
  ["clans.*.tents"] = { min = 5, max = 20, meaning = "how much the camp can lose" },
  ["clans.*.die"] = { min = 3, max = 10, meaning = "faces of the raiding die" },
  ["clans.*.wall"] = { min = 0, max = 2, meaning = "taken off each raid" },
  ["clans.*.scouts"] = { min = 0, max = 5, meaning = "chances in ten of turning a raid back" },
}
sides = { "north", "south" }

local other = { north = "south", south = "north" }
local raid_or_storm = { "raid", "storm" }

local function clan_of(side)
  for _, clan in ipairs(rules.clans) do
    if clan.name == rules[side] then return clan end
  end
  error("no clan is named " .. rules[side])
end

local playing = { north = clan_of("north"), south = clan_of("south") }

function setup()
  return { north = playing.north.tents, south = playing.south.tents, player = sides[roll(2)] }
end

function turn(state)
  local player, enemy = state.player, other[state.player]
  local raiders, camp = playing[player], playing[enemy]
  local plan = choose(player, raid_or_storm)
  state.player = enemy
  if camp.scouts > 0 and spin { camp.scouts, 10 - camp.scouts } == 1 then
    say(player, "is seen by the scouts")
    return
  end
  if plan == "storm" and roll(2) == 1 then
    say(player, "storms in vain")
    return
  end

  local burnt = math.max(0, roll(raiders.die) - (raiders.ladders and 0 or camp.wall))
  if plan == "storm" then burnt = 2 * burnt end
  say(player, "burns", burnt)
  state[enemy] = math.max(0, state[enemy] - burnt)
  if state[enemy] == 0 then return player end
end
