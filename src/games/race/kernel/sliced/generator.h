/* Random planes, from Chris Doty-Humphrey's SFC64 in each word. It needs only additions and shifts, which every vector
 * unit has. A game takes one fixed bit of each output, so no bit may be weak: SFC64 passes BigCrush and PractRand,
 * which tests the lowest bits on their own. Its counter rules out cycles shorter than 2^64, and its 192 random bits of
 * seed keep streams apart.
 *
 * Every word is seeded afresh for each batch. What its 64 games draw thus depends neither on how many words lie beside
 * it nor on how long their games last, and so every instruction set plays the same games. */
#ifndef EK_GAMES_RACE_SLICED_GENERATOR_H
#define EK_GAMES_RACE_SLICED_GENERATOR_H

#include "base/random.h"
#include "games/race/kernel/plan.h"
#include "games/race/kernel/sliced/planes.h"

typedef struct {
    plane a, b, c, counter;
} generator;

INLINE plane draw(generator *random) {
    plane result = random->a + random->counter + random->b;
    random->counter += 1;
    random->a = random->b ^ random->b >> 11;
    random->b = random->c + (random->c << 3);
    random->c = rotate_24(random->c) + result;
    return result;
}

/* Takes over the words of `from` that `mask` covers. */
INLINE void adopt_words(generator *random, plane mask, const generator *from) {
    random->a = blend(mask, from->a, random->a);
    random->b = blend(mask, from->b, random->b);
    random->c = blend(mask, from->c, random->c);
    random->counter = blend(mask, from->counter, random->counter);
}

enum { SEEDER_PLANES = RACE_WIDEST_PLANE / PLANE_GAMES };

/* Gives out the seeds of a block. It is as wide as the widest plane, and narrower ones use its parts in turn. */
typedef struct {
    generator parts[SEEDER_PLANES];
} seeder;

static inline TARGET void open_seeder(seeder *seeds, const ek_block *block, ek_stream stream) {
    ek_random random = ek_random_stream(block->seed, stream, block->first_game);
    for (size_t part = 0; part < SEEDER_PLANES; part++) {
        uint64_t a[PLANE_WORDS], b[PLANE_WORDS], c[PLANE_WORDS];
        for (size_t word = 0; word < PLANE_WORDS; word++) {
            a[word] = ek_random_next(&random);
            b[word] = ek_random_next(&random);
            c[word] = ek_random_next(&random);
        }
        seeds->parts[part] = (generator){from_words(a), from_words(b), from_words(c), NO_GAMES};
    }
}

INLINE void seed_generator(generator *random, seeder *seeds, uint64_t batch) {
    generator *source = &seeds->parts[batch % SEEDER_PLANES];
    random->a = draw(source);
    random->b = draw(source);
    random->c = draw(source);
    random->counter = NO_GAMES;
}

#endif
