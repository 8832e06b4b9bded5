-- Sealed bids
-- Lots worth 1, 2, 3 and so on come up in random order. Both sides bid for each at the same moment. Both pay what they
-- bid, and the higher bid takes it. Coins count for nothing at the end: the side whose lots are worth more wins.

rules = { lots = 4, coins = 5, extra_coins = 0, ties = "toss" }
rule_info = {
  lots = { min = 1, max = 12, meaning = "lots for sale" },
  coins = { min = 0, max = 50, meaning = "coins that each side starts with" },
  extra_coins = { min = 0, max = 20, meaning = "further coins for the guest" },
  ties = { values = { "toss", "host" }, meaning = "who gets a lot when the bids are equal: a coin says, or the host" },
}
presets = { favoured = { ties = "host" } }
sides = { "host", "guest" }

function setup()
  local lots = {}
  for worth = 1, rules.lots do lots[worth] = 1 end
  local coins = { host = rules.coins, guest = rules.coins + rules.extra_coins }
  return { lot = take(lots), lots = lots, coins = coins, lead = 0 }
end

-- All is open. The bids are sealed because they wait in locals until both are made.
function view(state) return state end

local function bid(state, side)
  local amounts = {}
  for amount = 0, state.coins[side] do amounts[#amounts + 1] = amount end
  return choose(side, amounts, "bid")
end

local function any_left(lots)
  for _, left in ipairs(lots) do
    if left > 0 then return true end
  end
end

function turn(state)
  local host, guest = bid(state, "host"), bid(state, "guest")
  say("For the lot worth", state.lot, "the host bids", host, "and the guest", guest)
  state.coins.host, state.coins.guest = state.coins.host - host, state.coins.guest - guest
  local host_wins = host > guest or (host == guest and (rules.ties == "host" or roll(2) == 1))
  say("It goes to the", host_wins and "host" or "guest")
  state.lead = state.lead + (host_wins and state.lot or -state.lot)

  if not any_left(state.lots) then
    return state.lead > 0 and "host" or state.lead < 0 and "guest" or "draw", { lead = state.lead }
  end
  state.lot = take(state.lots)
end

strategies = {
  -- Shares its coins between the lots by their worth.
  thrifty = function(seen, _, side)
    local worth = seen.lot
    for lot, left in ipairs(seen.lots) do worth = worth + lot * left end
    return (seen.coins[side] * seen.lot + worth // 2) // worth
  end,
}
