/* Random streams (xoshiro256++). A stream follows from a seed, a purpose and an index alone, so any thread or machine
 * can play any part of a simulation. */
#ifndef EK_RANDOM_H
#define EK_RANDOM_H

#include <stddef.h>
#include <stdint.h>

#define EK_MAX_SEED ((UINT64_C(1) << 53) - 1)

__extension__ typedef unsigned __int128 ek_uint128;
__extension__ typedef __int128 ek_int128;

/* Strategies draw from a stream of their own, so that changing one does not change the dice. */
typedef enum {
    EK_STREAM_DICE,
    EK_STREAM_STRATEGY,
    EK_STREAM_PLAYOUT,
    EK_STREAM_GAME_SEED,
    EK_STREAM_RECHECK
} ek_stream;

typedef struct {
    uint64_t state[4];
} ek_random;

/* Different arguments give different, unrelated streams: neighbouring seeds and indices share nothing. */
ek_random ek_random_stream(uint64_t seed, ek_stream stream, uint64_t index);

/* A seed, at most EK_MAX_SEED, that follows from these. */
uint64_t ek_derived_seed(uint64_t seed, ek_stream stream, uint64_t index);

/* A seed from the operating system. */
uint64_t ek_fresh_seed(void);

static inline uint64_t ek_rotate_left(uint64_t word, unsigned bits) { return word << bits | word >> (64 - bits); }

static inline uint64_t ek_random_next(ek_random *random) {
    uint64_t *state = random->state;
    uint64_t result = ek_rotate_left(state[0] + state[3], 23) + state[0];
    uint64_t shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = ek_rotate_left(state[3], 45);
    return result;
}

/* 0 to bound - 1, with no bias at all: draws that would favour some results are rejected. `bound` is at least 1. */
static inline uint64_t ek_random_below(ek_random *random, uint64_t bound) {
    ek_uint128 product = (ek_uint128)ek_random_next(random) * bound;
    if ((uint64_t)product < bound) {
        uint64_t rejected = (0 - bound) % bound;
        while ((uint64_t)product < rejected) product = (ek_uint128)ek_random_next(random) * bound;
    }
    return (uint64_t)(product >> 64);
}

/* An index by weight, where the weights' sum is known. It has no branch to mispredict. */
static inline size_t ek_random_weighted_of(ek_random *random, const uint64_t *weights, size_t count, uint64_t total) {
    uint64_t draw = ek_random_below(random, total), passed = 0;
    size_t index = 0;
    for (size_t i = 0; i + 1 < count; i++) index += (passed += weights[i]) <= draw;
    return index;
}

/* An index by weight. The weights' sum is from 1 to 2^64 - 1. */
size_t ek_random_weighted(ek_random *random, const uint64_t *weights, size_t count);

#endif
