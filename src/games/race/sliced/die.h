/* Random planes, and the die that is made from them.
 *
 * Each word of a plane has a xoshiro256++ generator of its own, seeded afresh for each batch. What its 64 games draw
 * therefore does not depend on how many words lie beside it, and so every instruction set plays the same games. A game
 * takes one fixed bit of each output, which is sound because this generator, unlike its "+" sibling, has no weak bits.
 * Seeds are random points on a cycle of 2^256, so streams do not meet. */
#ifndef EK_GAMES_RACE_SLICED_DIE_H
#define EK_GAMES_RACE_SLICED_DIE_H

#include "games/race/plan.h"
#include "games/race/sliced/planes.h"

enum { GENERATOR_PLANES = 4 };

typedef struct {
    plane state[GENERATOR_PLANES];
} generator;

INLINE void seed_generator(generator *random, ek_random *seeds) {
    uint64_t words[GENERATOR_PLANES][PLANE_WORDS];
    ek_random source = *seeds;
    for (size_t word = 0; word < PLANE_WORDS; word++) {
        UNROLLED for (size_t i = 0; i < GENERATOR_PLANES; i++) words[i][word] = ek_random_next(&source);
    }
    *seeds = source;
    memcpy(random->state, words, sizeof words);
}

INLINE plane rotate_words(plane words, unsigned bits) { return words << bits | words >> (64 - bits); }

/* ek_random_next, in every word. */
INLINE plane draw(generator *random) {
    plane *state = random->state;
    plane result = rotate_words(state[0] + state[3], 23) + state[0];
    plane shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotate_words(state[3], 45);
    return result;
}

/* The games in which a pattern of `bits` planes is `colours` or more, which is never a power of two here. */
INLINE plane is_no_face(const plane *pattern, unsigned bits, unsigned colours) {
    plane games = ALL_GAMES;
    UNROLLED for (unsigned bit = 0; bit < bits; bit++) {
        games = colours >> bit & 1 ? games & pattern[bit] : games | pattern[bit];
    }
    return games;
}

/* Draws a pattern, and gives the games in which it is a face. Every face is one pattern, so there is no bias at all. */
INLINE plane draw_pattern(const race_plan *plan, unsigned bits, generator *dice, plane *pattern) {
    UNROLLED for (unsigned bit = 0; bit < bits; bit++) pattern[bit] = draw(dice);
    if (plan->even_bits == bits) return ALL_GAMES;
    plane idle = is_no_face(pattern, bits, plan->race->colours);
    for (unsigned reroll = 0; reroll < plan->rerolls; reroll++) {
        /* Flipping a bit at random is as good as drawing it again. */
        UNROLLED for (unsigned bit = 0; bit < bits; bit++) {
            if (bit >= plan->even_bits) pattern[bit] ^= idle & draw(dice);
        }
        idle = is_no_face(pattern, bits, plan->race->colours);
    }
    return ~idle;
}

INLINE plane roll_bits(const race_plan *plan, unsigned bits, generator *dice, plane shown[RACE_MAX_COLOURS]) {
    plane pattern[RACE_MAX_DIE_BITS] = {0};
    plane rolled = draw_pattern(plan, bits, dice, pattern);
    if (bits <= DIGIT_BITS) {
        split_by_digit(pattern, ALL_GAMES, shown);
        return rolled;
    }
    plane groups[DIGIT_VALUES];
    split_by_digit(pattern + DIGIT_BITS, ALL_GAMES, groups);
    for (unsigned fish = 0; fish < plan->race->fish; fish += DIGIT_VALUES) {
        split_by_digit(pattern, groups[fish / DIGIT_VALUES], shown + fish);
    }
    return rolled;
}

/* Gives the games that rolled a face; the others sit this step out. `shown[i]` gets those that rolled the colour of
 * fish i, and the rest rolled a fisher's. */
INLINE plane roll_die(const race_plan *plan, generator *dice, plane shown[RACE_MAX_COLOURS]) {
    switch (plan->die_bits) {
    case 1: return roll_bits(plan, 1, dice, shown);
    case 2: return roll_bits(plan, 2, dice, shown);
    case 3: return roll_bits(plan, 3, dice, shown);
    case 4: return roll_bits(plan, 4, dice, shown);
    case 5: return roll_bits(plan, 5, dice, shown);
    default: return roll_bits(plan, RACE_MAX_DIE_BITS, dice, shown);
    }
}

#endif
