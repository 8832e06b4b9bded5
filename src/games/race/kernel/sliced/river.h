/* The rules of the race, on planes. Strips are counted from an offset, such that a fish's number wraps around just as
 * it reaches the sea. In a game that has ended the boat sails on, but finds no fish. */
#ifndef EK_GAMES_RACE_SLICED_RIVER_H
#define EK_GAMES_RACE_SLICED_RIVER_H

#include "games/race/kernel/sliced/choice.h"

typedef struct {
    plane boat[RACE_MAX_STRIP_BITS];
    plane shown[RACE_MAX_COLOURS]; /* this step's roll, by fish */
    generator strategy;
    sliced_fish fish[RACE_MAX_FISH];
} sliced_river;

/* What the loops of a step depend on. Where these are constants, the loops unroll and the fish stay in registers. */
typedef struct {
    unsigned colours, fish, strip_bits;
    bool picks;
} river_shape;

INLINE void place(plane *strip, const race_plan *plan, unsigned start) {
    unsigned number = (1U << plan->strip_bits) - (plan->race->length + 1) + start;
    for (unsigned bit = 0; bit < plan->strip_bits; bit++) strip[bit] = all_if(number >> bit & 1);
}

INLINE void reset_river(sliced_river *river, const race_plan *plan, plane games) {
    place(river->boat, plan, 0);
    for (unsigned i = 0; i < plan->race->fish; i++) {
        river->fish[i].swimming = games;
        river->fish[i].caught = NO_GAMES;
        place(river->fish[i].strip, plan, plan->race->starts[i]);
    }
}

/* The games in which this roll moves the boat. */
INLINE plane boat_rolls(const sliced_river *river, unsigned count, bool caught_moves_boat, plane rolled) {
    plane still = NO_GAMES;
    if (caught_moves_boat) {
        BY_FOURS for (unsigned i = 0; i < count; i++) still |= river->shown[i] & ~river->fish[i].caught;
    } else {
        BY_FOURS for (unsigned i = 0; i < count; i++) still |= river->shown[i];
    }
    return rolled & ~still;
}

/* Lets the colours of safe fish stand for those of the fish that are picked instead. */
INLINE void redirect_safe_rolls(sliced_river *river, const race_plan *plan, plane running) {
    plane choosing = NO_GAMES;
    for (unsigned i = 0; i < plan->race->fish; i++) {
        choosing |= river->shown[i] & ~(river->fish[i].swimming | river->fish[i].caught);
    }
    choosing &= running;
    if (any(choosing)) pick_fish(plan, river->fish, &river->strategy, choosing, river->shown);
}

/* Gives the games in which the fish swims on. */
INLINE plane move_fish(sliced_fish *fish, const plane *boat, unsigned bits, plane moves) {
    plane uncaught = fish->swimming & differs(fish->strip, boat, bits);
    fish->caught |= fish->swimming ^ uncaught;
    return fish->swimming = uncaught ^ increment(fish->strip, bits, moves & fish->swimming);
}

INLINE plane move_pieces(sliced_river *river, unsigned count, unsigned bits, plane boat_moves) {
    plane boat[RACE_MAX_STRIP_BITS], running = NO_GAMES;
    increment(river->boat, bits, boat_moves);
    UNROLLED for (unsigned bit = 0; bit < bits; bit++) boat[bit] = river->boat[bit];
    if (__builtin_constant_p(count)) {
        UNROLLED for (unsigned i = 0; i < count; i++) running |=
            move_fish(&river->fish[i], boat, bits, river->shown[i]);
    } else {
        for (unsigned i = 0; i < count; i++) running |= move_fish(&river->fish[i], boat, bits, river->shown[i]);
    }
    return running;
}

/* Plays the roll in `river->shown`, and gives the games that are still running after it. */
INLINE plane play_roll(sliced_river *river, const race_plan *plan, river_shape shape, plane running, plane rolled) {
    unsigned count = shape.fish;
    plane boat_moves = boat_rolls(river, count, plan->race->caught_moves_boat, rolled);
    if (shape.picks) redirect_safe_rolls(river, plan, running);
    switch (shape.strip_bits) {
    case 1: return move_pieces(river, count, 1, boat_moves);
    case 2: return move_pieces(river, count, 2, boat_moves);
    case 3: return move_pieces(river, count, 3, boat_moves);
    case 4: return move_pieces(river, count, 4, boat_moves);
    case 5: return move_pieces(river, count, 5, boat_moves);
    case 6: return move_pieces(river, count, 6, boat_moves);
    case 7: return move_pieces(river, count, 7, boat_moves);
    case 8: return move_pieces(river, count, 8, boat_moves);
    case 9: return move_pieces(river, count, 9, boat_moves);
    default: return move_pieces(river, count, RACE_MAX_STRIP_BITS, boat_moves);
    }
}

#endif
