-- Hi Ho Cherry-O
-- Spin to pick one to four cherries, lose two to the bird or the dog, or spill the bucket.
-- The first to fill their bucket wins.

rules = { players = 2, cherries = 10, theft = 2, spill = true, head_start = 0 }
rule_info = {
  players = { min = 1, max = 4, tune = false, meaning = "players, who spin in turn" },
  cherries = { min = 5, max = 40, meaning = "cherries that fill a bucket" },
  theft = { min = 0, max = 10, meaning = "cherries that the bird or the dog takes" },
  spill = { meaning = "whether the spinner has the spilled bucket" },
  head_start = { min = 0, max = 4, meaning = "cherries that all but the first player start with" },
}
presets = { solo = { players = 1 } }

local seats = { "first", "second", "third", "fourth" }
sides = { table.unpack(seats, 1, rules.players) }

function setup()
  local buckets = { 0 }
  for player = 2, rules.players do buckets[player] = rules.head_start end
  return { buckets = buckets, player = 1 }
end

function turn(state)
  local player, sector = state.player, roll(rules.spill and 7 or 6)
  local bucket = state.buckets[player]
  if sector <= 4 then
    bucket = bucket + sector
    say(sides[player], "picks", sector)
  elseif sector <= 6 then
    bucket = math.max(bucket - rules.theft, 0)
    say(sides[player], sector == 5 and "meets the bird" or "meets the dog")
  else
    bucket = 0
    say(sides[player], "spills the bucket")
  end
  say("and has", bucket)
  state.buckets[player] = bucket
  if bucket >= rules.cherries then return sides[player] end
  state.player = player % rules.players + 1
end
