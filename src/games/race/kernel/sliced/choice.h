/* The fish side's strategies, on planes. Each takes the games that have a choice, and adds each of them to `moves[i]`
 * for just one swimming fish i. */
#ifndef EK_GAMES_RACE_SLICED_CHOICE_H
#define EK_GAMES_RACE_SLICED_CHOICE_H

#include "games/race/kernel/sliced/generator.h"

/* One fish in every game. It is safe where it neither swims nor is caught. */
typedef struct {
    plane swimming, caught;
    plane strip[RACE_MAX_STRIP_BITS];
} sliced_fish;

/* Narrows the fish down from the strips' highest bit: where some have the wanted bit, the others drop out. */
INLINE void pick_farthest(const race_plan *plan, const sliced_fish *fish, plane choosing, plane *moves) {
    unsigned count = plan->race->fish;
    plane flip = all_if(plan->pick == RACE_PICK_BACK), leading[RACE_MAX_FISH];
    for (unsigned i = 0; i < count; i++) leading[i] = fish[i].swimming;
    for (unsigned bit = plan->strip_bits; bit-- > 0;) {
        plane found = NO_GAMES;
        for (unsigned i = 0; i < count; i++) found |= leading[i] & (fish[i].strip[bit] ^ flip);
        for (unsigned i = 0; i < count; i++) leading[i] &= ~found | (fish[i].strip[bit] ^ flip);
    }
    for (unsigned i = 0; i < count; i++) {
        moves[i] |= choosing & leading[i];
        choosing &= ~leading[i];
    }
}

/* Sets `rank` to a number from 0 to `last`, each as likely, by drawing as many bits as `last` has until it fits. A
 * word's generator moves on only while that word needs it, or its draws would depend on its neighbours. */
INLINE void draw_rank(generator *strategy, const plane *last, unsigned bits, plane pending, plane *rank) {
    plane needed[RACE_MAX_DIE_BITS], higher = NO_GAMES;
    UNROLLED for (unsigned bit = bits; bit > 0; bit--) needed[bit - 1] = higher |= last[bit - 1];
    set_number(rank, bits, 0);
    pending &= higher;
    while (any(pending)) {
        generator next = *strategy;
        UNROLLED for (unsigned bit = 0; bit < bits; bit++) rank[bit] ^= pending & needed[bit] & draw(&next);
        adopt_words(strategy, busy_words(pending), &next);
        pending &= exceeds(rank, last, bits);
    }
}

/* `bits` must hold the highest rank among the swimming fish. */
INLINE void pick_at_random(unsigned count, unsigned bits, const sliced_fish *fish, generator *strategy, plane choosing,
                           plane *moves) {
    plane last[RACE_MAX_DIE_BITS], rank[RACE_MAX_DIE_BITS];
    set_number(last, bits, UINT64_MAX);
    for (unsigned i = 0; i < count; i++) increment(last, bits, fish[i].swimming);
    draw_rank(strategy, last, bits, choosing, rank);
    /* Counting down wraps at the fish of that rank, and too few follow for it to wrap again. */
    for (unsigned i = 0; i < count; i++) moves[i] |= decrement(rank, bits, choosing & fish[i].swimming);
}

/* The bits of each draw of a rank. The highest rank is `fish - 2`, since one of the fish is safe. */
INLINE unsigned rank_bits(unsigned fish) {
    if (fish - 2 < 1 << 2) return 2;
    return fish - 2 < 1 << 4 ? 4 : RACE_MAX_DIE_BITS;
}

static inline TARGET void pick_fish(const race_plan *plan, const sliced_fish *fish, generator *strategy, plane choosing,
                                    plane *moves) {
    unsigned count = plan->race->fish;
    if (plan->pick == RACE_PICK_ONLY) {
        for (unsigned i = 0; i < count; i++) moves[i] |= choosing & fish[i].swimming;
    } else if (plan->pick != RACE_PICK_RANDOM) {
        pick_farthest(plan, fish, choosing, moves);
    } else if (rank_bits(count) == 2) {
        pick_at_random(count, 2, fish, strategy, choosing, moves);
    } else if (rank_bits(count) == 4) {
        pick_at_random(count, 4, fish, strategy, choosing, moves);
    } else {
        pick_at_random(count, RACE_MAX_DIE_BITS, fish, strategy, choosing, moves);
    }
}

#endif
