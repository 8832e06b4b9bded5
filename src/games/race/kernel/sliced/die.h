/* The die, from random planes. Every face has the same number of bit patterns, so there is no bias at all. The few
 * patterns that are left over count as no roll: that game sits the step out.
 *
 * Each function gives the games that rolled a face, and puts those that rolled the colour of fish i in `shown[i]`. The
 * rest rolled a fisher's. */
#ifndef EK_GAMES_RACE_SLICED_DIE_H
#define EK_GAMES_RACE_SLICED_DIE_H

#include "games/race/kernel/sliced/generator.h"

/* Knuth and Yao's method: each bit splits every open pattern in two, and whenever there are enough to go round, each
 * face takes one. Nothing is drawn twice, so four bits serve five faces in 15 cases of 16. */
INLINE plane roll_small_die(unsigned colours, unsigned bits, generator *dice, plane *shown) {
    plane open[RACE_SMALL_DIE] = {ALL_GAMES}, faces[RACE_SMALL_DIE] = {0};
    unsigned count = 1;
    UNROLLED for (unsigned drawn = 0; drawn < bits; drawn++) {
        plane bit = draw(dice);
        UNROLLED for (unsigned i = 0; i < count; i++) {
            open[count + i] = open[i] & bit;
            open[i] &= ~bit;
        }
        count *= 2;
        if (count < colours) continue;
        count -= colours;
        UNROLLED for (unsigned face = 0; face < colours; face++) faces[face] |= open[count + face];
    }
    UNROLLED for (unsigned face = 0; face + 1 < colours; face++) shown[face] = faces[face];
    plane rolled = ALL_GAMES;
    UNROLLED for (unsigned i = 0; i < count; i++) rolled &= ~open[i];
    return rolled;
}

INLINE plane draw_pattern(const race_plan *plan, unsigned bits, generator *dice, plane *pattern) {
    UNROLLED for (unsigned bit = 0; bit < bits; bit++) pattern[bit] = draw(dice);
    if (plan->even_bits == bits) return ALL_GAMES;
    plane idle = exceeds_limit(pattern, bits, plan->race->colours - 1);
    for (unsigned reroll = 0; reroll < plan->rerolls; reroll++) {
        /* Flipping a bit at random is as good as drawing it again. */
        UNROLLED for (unsigned bit = 0; bit < bits; bit++) {
            if (bit >= plan->even_bits) pattern[bit] ^= idle & draw(dice);
        }
        idle = exceeds_limit(pattern, bits, plan->race->colours - 1);
    }
    return ~idle;
}

/* With many faces it is cheaper to keep the pattern as a number, and spell out only the faces of the fish. */
INLINE plane roll_large_die(const race_plan *plan, unsigned bits, generator *dice, plane *shown) {
    plane pattern[RACE_MAX_DIE_BITS], groups[DIGIT_VALUES];
    set_number(pattern, RACE_MAX_DIE_BITS, 0);
    plane rolled = draw_pattern(plan, bits, dice, pattern);
    split_by_digit(pattern + DIGIT_BITS, ALL_GAMES, groups);
    for (unsigned fish = 0; fish < plan->race->fish; fish += DIGIT_VALUES) {
        split_by_digit(pattern, groups[fish / DIGIT_VALUES], shown + fish);
    }
    return rolled;
}

/* A small die takes the fewest bits that leave at most one game in eight without a roll. */
INLINE plane roll_die(const race_plan *plan, unsigned colours, generator *dice, plane shown[RACE_MAX_COLOURS]) {
    switch (colours) {
    case 2: return roll_small_die(2, 1, dice, shown);
    case 3: return roll_small_die(3, 4, dice, shown);
    case 4: return roll_small_die(4, 2, dice, shown);
    case 5: return roll_small_die(5, 4, dice, shown);
    case 6: return roll_small_die(6, 5, dice, shown);
    case 7: return roll_small_die(7, 3, dice, shown);
    case 8: return roll_small_die(8, 3, dice, shown);
    default: break;
    }
    if (plan->die_bits == 4) return roll_large_die(plan, 4, dice, shown);
    if (plan->die_bits == 5) return roll_large_die(plan, 5, dice, shown);
    return roll_large_die(plan, RACE_MAX_DIE_BITS, dice, shown);
}

#endif
