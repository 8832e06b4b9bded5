-- Sixteen spies
-- Each player hides one of sixteen cards. On a turn, draw a second and play one of the two. The last player left in
-- wins, or the highest card once the deck is down to one.

rules = { players = 2, face_up = 3 }
rule_info = {
  players = { min = 2, max = 4, tune = false, meaning = "players at the table" },
  face_up = { min = 0, max = 12, meaning = "cards put aside face up when two play" },
}

local seat_of = {}
sides = {}
for seat = 1, rules.players do sides[seat], seat_of["player" .. seat] = "player" .. seat, seat end

local SNITCH <const> = 1 -- name a card other than this one: a rival who holds it is out
local MOLE <const> = 2 -- look at a rival's card
local DUELLIST <const> = 3 -- compare cards with a rival, in secret: the lower is out
local HIDEOUT <const> = 4 -- nobody may pick you until your next turn
local SABOTEUR <const> = 5 -- any player, you too, discards and draws again
local TURNCOAT <const> = 6 -- swap cards with a rival
local DECOY <const> = 7 -- must be played if the other card is a saboteur or the turncoat
local CHIEF <const> = 8 -- whoever plays or discards it is out

local names = { "snitch", "mole", "duellist", "hideout", "saboteur", "turncoat", "decoy", "chief" }
local copies = { 5, 2, 2, 2, 2, 1, 1, 1 }
local guesses = { table.unpack(names, MOLE) }
local rank_of = {}
for rank, name in ipairs(names) do rank_of[name] = rank end

local function draw(state)
  state.left = state.left - 1
  return take(state.deck)
end

-- Of a player, all can see `out`, `safe`, `spent`, the `last` card played, the wrong guesses in `missed`, and that a
-- duel put the card `above` some rank. `seen_by` holds the seats that know the card.
function setup()
  local state = { deck = { table.unpack(copies) }, unplayed = { table.unpack(copies) }, left = 16, mover = 1 }
  for _ = 1, rules.players == 2 and rules.face_up or 0 do
    local card = draw(state)
    state.unplayed[card] = state.unplayed[card] - 1
  end
  state.players = {}
  for seat = 1, rules.players do
    state.players[seat] = { card = draw(state), spent = 0, above = 0, missed = {}, seen_by = {} }
  end
  return state
end

local function seat_after(seat, steps) return (seat + steps - 1) % rules.players + 1 end

local function rival_view(state, seat, rival_seat)
  local rival = state.players[rival_seat]
  if rival.out then return { out = true } end
  local missed = {}
  for rank in pairs(rival.missed) do missed[rank] = true end
  return {
    card = rival.seen_by[seat] and rival.card,
    knows_mine = state.players[seat].seen_by[rival_seat],
    safe = rival.safe, spent = rival.spent, last = rival.last, above = rival.above, missed = missed,
  }
end

-- Rivals are listed from the next to play, and a target is a place in that list, or 0 for oneself.
function view(state, side)
  local seat = seat_of[side]
  local me = state.players[seat]
  local seen = { card = me.card, spent = me.spent, left = state.left, rivals = {} }
  seen.unseen = { table.unpack(state.unplayed) }
  if seat == state.mover then seen.drawn, seen.playing, seen.target = state.drawn, state.playing, state.target end
  if seen.card then seen.unseen[seen.card] = seen.unseen[seen.card] - 1 end
  if seen.drawn then seen.unseen[seen.drawn] = seen.unseen[seen.drawn] - 1 end
  for steps = 1, rules.players - 1 do seen.rivals[steps] = rival_view(state, seat, seat_after(seat, steps)) end
  return seen
end

local function lay_down(state, player, card)
  state.unplayed[card], player.spent = state.unplayed[card] - 1, player.spent + card
end

local function give(player, card)
  player.card, player.above, player.missed, player.seen_by, player.last = card, 0, {}, {}, nil
end

local function knock_out(state, seat)
  local player = state.players[seat]
  say(sides[seat], "is out, holding the", names[player.card])
  lay_down(state, player, player.card)
  give(player, nil)
  player.out = true
end

local effects = {}

effects[SNITCH] = function(state, seat, target)
  local guess, rival = rank_of[choose(sides[seat], guesses, "guess")], state.players[target]
  say(sides[seat], "names the", names[guess])
  if rival.card == guess then knock_out(state, target) else rival.missed[guess] = true end
end

effects[MOLE] = function(state, seat, target) state.players[target].seen_by[seat] = true end

effects[DUELLIST] = function(state, seat, target)
  local me, rival = state.players[seat], state.players[target]
  if me.card == rival.card then
    me.seen_by[target], rival.seen_by[seat] = true, true
    return
  end
  local winner = me.card > rival.card and me or rival
  winner.above = math.max(winner.above, math.min(me.card, rival.card))
  knock_out(state, winner == me and target or seat)
end

effects[SABOTEUR] = function(state, _, target)
  local player = state.players[target]
  if player.card == CHIEF then return knock_out(state, target) end
  say(sides[target], "discards the", names[player.card])
  lay_down(state, player, player.card)
  give(player, draw(state))
end

effects[TURNCOAT] = function(state, seat, target)
  local me, rival = state.players[seat], state.players[target]
  local mine = me.card
  give(me, rival.card)
  give(rival, mine)
  me.seen_by[target], rival.seen_by[seat] = true, true
end

local function playable(held, drawn)
  local low, high = math.min(held, drawn), math.max(held, drawn)
  if low == high or (high == DECOY and low >= SABOTEUR) then return { names[high] } end
  return { names[low], names[high] }
end

-- What others knew of the card in hand stands only if they can tell that it was the new card that was played.
local function play_card(state, seat)
  local me = state.players[seat]
  state.drawn, me.safe = draw(state), nil
  local card = rank_of[choose(sides[seat], playable(me.card, state.drawn), "play")]
  if card == me.card then me.card, me.seen_by = state.drawn, {} end
  if card > me.above then me.above = 0 end
  if not me.missed[card] then me.missed = {} end
  state.drawn, me.last = nil, card
  lay_down(state, me, card)
  say(sides[seat], "plays the", names[card])
  return card
end

local function aim(state, seat, card)
  local targets = { card == SABOTEUR and 0 or nil }
  for steps = 1, rules.players - 1 do
    local rival = state.players[seat_after(seat, steps)]
    if not rival.out and not rival.safe then targets[#targets + 1] = steps end
  end
  if #targets == 0 then return end
  state.playing = card
  state.target = choose(sides[seat], targets, "target")
  local target = seat_after(seat, state.target)
  say(sides[seat], "picks", sides[target])
  effects[card](state, seat, target)
  state.playing, state.target = nil, nil
end

-- The highest card wins; between equals, whoever has spent more.
local function leaders(state)
  local best, found, still_in = 0, {}, 0
  for seat, player in ipairs(state.players) do
    local score = player.out and -1 or 100 * player.card + player.spent
    if score > best then best, found = score, {} end
    if score == best then found[#found + 1] = sides[seat] end
    if not player.out then still_in = still_in + 1 end
  end
  return found, still_in
end

function turn(state)
  local seat = state.mover
  local card = play_card(state, seat)
  if card == HIDEOUT then state.players[seat].safe = true end
  if card == CHIEF then knock_out(state, seat) end
  if effects[card] then aim(state, seat, card) end

  local winners, still_in = leaders(state)
  if still_in == 1 or state.left <= 1 then return winners, { still_in = still_in } end
  repeat state.mover = seat_after(state.mover, 1) until not state.players[state.mover].out
end

-- How likely a rival is to hold each rank. People keep the higher card, unless the rules or a hideout say otherwise.
local function belief(seen, rival)
  local chances, total, last = {}, 0, rival.last
  for rank = 1, CHIEF do
    local weight = seen.unseen[rank]
    for _, other in ipairs(seen.rivals) do
      if other ~= rival and other.card == rank then weight = weight - 1 end
    end
    if rival.card then
      weight = rank == rival.card and 1 or 0
    elseif rank <= rival.above or rival.missed[rank] or (rank == DECOY and (last == SABOTEUR or last == TURNCOAT)) then
      weight = 0
    elseif last == DECOY and rank < SABOTEUR then
      weight = weight * 0.1
    elseif last and last ~= HIDEOUT and rank < last then
      weight = weight * 0.4
    end
    chances[rank], total = weight, total + weight
  end
  for rank = 1, CHIEF do chances[rank] = chances[rank] / total end
  return chances
end

local function likeliest(chances)
  local best = MOLE
  for rank = DUELLIST, CHIEF do
    if chances[rank] >= chances[best] then best = rank end
  end
  return best
end

local function chance_between(chances, low, high)
  local sum = 0
  for rank = low, high do sum = sum + chances[rank] end
  return sum
end

local function rivals_in(seen)
  local found, watched = 0, false
  for _, rival in ipairs(seen.rivals) do
    if not rival.out then found, watched = found + 1, watched or rival.knows_mine end
  end
  return found, watched
end

local early_worth = { 0.03, -0.02, -0.04, 0, 0.02, -0.03, 0.03, 0.03 }

-- A rough chance to win while holding `kept`: its rank counts for more as the deck runs out.
local function prospects(seen, kept, exposed)
  local rivals, showdown = rivals_in(seen), 1
  for _, rival in ipairs(seen.rivals) do
    if not rival.out then
      local chances = belief(seen, rival)
      showdown = showdown * (chance_between(chances, 1, kept - 1) + chances[kept] / 2)
    end
  end
  local late = 1 / (1 + (seen.left - 1) * (seen.left - 1) / 4)
  local chance = late * showdown + (1 - late) * (1 + 2 * early_worth[kept]) / (rivals + 1)
  return exposed and kept ~= SNITCH and seen.left > 1 and 0.55 * chance or chance
end

local function after_new_card(seen, chances, exposed)
  local sum = 0
  for rank = 1, CHIEF do
    if chances[rank] > 0 then sum = sum + chances[rank] * prospects(seen, rank, exposed) end
  end
  return sum
end

local function worth_of_aim(seen, card, kept, exposed, target)
  if target == 0 then
    return kept == CHIEF and 0 or after_new_card(seen, belief(seen, { above = 0, missed = {} }), false)
  end
  local rival, rivals = seen.rivals[target], rivals_in(seen)
  local chances, calm = belief(seen, rival), prospects(seen, kept, exposed)
  local strikes = rivals == 1 and 1 or math.min(1, calm * (rivals + 1) / rivals)
  if card == TURNCOAT then return after_new_card(seen, chances, true) end
  if card == MOLE then return calm * ((rival.card or seen.left <= 2) and 1 or kept == SNITCH and 1.3 or 1.1) end
  if card == DUELLIST then return chance_between(chances, 1, kept - 1) * strikes + chances[kept] * calm end
  local hit = chances[card == SNITCH and likeliest(chances) or CHIEF]
  if card == SABOTEUR then calm = calm * (0.9 + 0.25 * chance_between(chances, kept, DECOY)) end
  return hit * strikes + (1 - hit) * calm
end

local function best_aim(seen, card, kept, exposed)
  local best, best_worth
  for target = card == SABOTEUR and 0 or 1, #seen.rivals do
    local rival = seen.rivals[target]
    if target == 0 or not (rival.out or rival.safe) then
      local worth = worth_of_aim(seen, card, kept, exposed, target)
      if not best or worth > best_worth then best, best_worth = target, worth end
    end
  end
  return best, best_worth
end

local function worth_of_play(seen, card)
  local kept = card == seen.card and seen.drawn or seen.card
  local _, watched = rivals_in(seen)
  local exposed = watched and card ~= seen.card
  if card == CHIEF then return -1 end
  if card == HIDEOUT then return prospects(seen, kept, false) * (seen.left > 1 and 1.2 or 1) end
  return effects[card] and select(2, best_aim(seen, card, kept, exposed)) or prospects(seen, kept, exposed)
end

strategies = {
  -- Plays its lower card at the next rival, and names the commonest card that it has not seen.
  simple = function(seen, options, _, tag)
    if tag ~= "guess" then return options[1] == 0 and options[2] or options[1] end
    local known = seen.rivals[seen.target].card
    return names[known ~= SNITCH and known or likeliest(seen.unseen)]
  end,

  -- Works out what each rival may hold, and weighs the chance of a knock-out against the card that it keeps.
  sharp = function(seen, options, _, tag)
    if #options == 1 then return options[1] end
    if tag == "guess" then return names[likeliest(belief(seen, seen.rivals[seen.target]))] end
    if tag == "target" then return (best_aim(seen, seen.playing, seen.card, select(2, rivals_in(seen)))) end
    return options[worth_of_play(seen, rank_of[options[2]]) > worth_of_play(seen, rank_of[options[1]]) and 2 or 1]
  end,
}
