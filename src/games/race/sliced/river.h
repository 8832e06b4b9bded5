/* The rules of the race, on planes. Strips are counted from an offset, such that a fish's number wraps around just as
 * it reaches the sea. */
#ifndef EK_GAMES_RACE_SLICED_RIVER_H
#define EK_GAMES_RACE_SLICED_RIVER_H

#include "games/race/sliced/choice.h"

typedef struct {
    plane boat[RACE_MAX_STRIP_BITS];
    plane shown[RACE_MAX_COLOURS]; /* this step's roll, by fish */
    generator strategy;
    sliced_fish fish[RACE_MAX_FISH];
} sliced_river;

/* What one step has found among the fish, as sets of games. */
typedef struct {
    plane running;                             /* a fish was still swimming before the roll */
    plane any_fish, caught_fish, missing_fish; /* whose colour the roll was; a missing fish is caught or safe */
} sighting;

static TARGET void set_out(sliced_river *river, const race_plan *plan, plane games) {
    const race_setup *race = plan->race;
    unsigned offset = (1U << plan->strip_bits) - (race->length + 1);
    set_number(river->boat, plan->strip_bits, offset);
    for (unsigned i = 0; i < race->fish; i++) {
        river->fish[i].swimming = games;
        river->fish[i].caught = NO_GAMES;
        set_number(river->fish[i].strip, plan->strip_bits, offset + race->starts[i]);
    }
}

/* Settles the catch of the boat's last move, and notes what this fish's colour now means. */
INLINE void sight_fish(sliced_fish *fish, const plane *boat, unsigned bits, plane shown, sighting *seen) {
    plane swimming = fish->swimming & differs(fish->strip, boat, bits);
    fish->caught |= fish->swimming ^ swimming;
    fish->swimming = swimming;
    seen->running |= swimming;
    seen->any_fish |= shown;
    seen->caught_fish |= shown & fish->caught;
    seen->missing_fish |= shown & ~swimming;
}

INLINE void swim(sliced_fish *fish, unsigned bits, plane games) {
    fish->swimming ^= increment(fish->strip, bits, games & fish->swimming);
}

/* A catch is settled only in the step after the boat's move, so that without choices one pass over the fish does all.
 */
INLINE plane play_roll_bits(sliced_river *river, const race_plan *plan, unsigned bits, bool picks, plane rolled) {
    unsigned count = plan->race->fish;
    plane boat[RACE_MAX_STRIP_BITS];
    UNROLLED for (unsigned bit = 0; bit < bits; bit++) boat[bit] = river->boat[bit];
    sighting seen = {0};
    for (unsigned i = 0; i < count; i++) {
        plane shown = river->shown[i];
        sight_fish(&river->fish[i], boat, bits, shown, &seen);
        if (!picks) swim(&river->fish[i], bits, shown);
    }
    plane boat_moves = rolled & ~seen.any_fish;
    if (plan->race->caught_moves_boat) boat_moves |= seen.caught_fish;
    increment(river->boat, bits, boat_moves);
    if (picks) {
        plane choosing = seen.running & seen.missing_fish & ~seen.caught_fish;
        if (any(choosing)) pick_fish(plan, river->fish, &river->strategy, choosing, river->shown);
        for (unsigned i = 0; i < count; i++) swim(&river->fish[i], bits, river->shown[i]);
    }
    return seen.running;
}

/* Plays the roll in `river->shown`. Gives the games that had not ended before it. */
INLINE plane play_roll(sliced_river *river, const race_plan *plan, bool picks, plane rolled) {
    switch (plan->strip_bits) {
    case 1: return play_roll_bits(river, plan, 1, picks, rolled);
    case 2: return play_roll_bits(river, plan, 2, picks, rolled);
    case 3: return play_roll_bits(river, plan, 3, picks, rolled);
    case 4: return play_roll_bits(river, plan, 4, picks, rolled);
    case 5: return play_roll_bits(river, plan, 5, picks, rolled);
    case 6: return play_roll_bits(river, plan, 6, picks, rolled);
    case 7: return play_roll_bits(river, plan, 7, picks, rolled);
    case 8: return play_roll_bits(river, plan, 8, picks, rolled);
    case 9: return play_roll_bits(river, plan, 9, picks, rolled);
    default: return play_roll_bits(river, plan, RACE_MAX_STRIP_BITS, picks, rolled);
    }
}

#endif
