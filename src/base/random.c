#include "base/random.h"

#include <sys/random.h>
#include <time.h>

/* SplitMix64's finaliser: each input bit flips about half of the output bits. */
static uint64_t scramble(uint64_t word) {
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9U;
    word = (word ^ word >> 27) * 0x94d049bb133111ebU;
    return word ^ word >> 31;
}

/* A Feistel network is a permutation, so no two sets of arguments share a state. Seeds have 53 bits, which leaves
 * the top byte to the stream. */
ek_random ek_random_stream(uint64_t seed, ek_stream stream, uint64_t index) {
    uint64_t left = seed ^ (uint64_t)stream << 56, right = index, key = 0;
    ek_random random;
    for (int round = -2; round < 4; round++) {
        key += 0x9e3779b97f4a7c15U;
        uint64_t mixed = left ^ scramble(right + key);
        left = right;
        right = mixed;
        if (round >= 0) random.state[round] = mixed;
    }
    return random;
}

uint64_t ek_derived_seed(uint64_t seed, ek_stream stream, uint64_t index) {
    return ek_random_stream(seed, stream, index).state[3] & EK_MAX_SEED;
}

uint64_t ek_fresh_seed(void) {
    uint64_t seed;
    if (getrandom(&seed, sizeof seed, GRND_NONBLOCK) != (ssize_t)sizeof seed) {
        /* A seed need only differ from the last one, so the clock will do early in a boot. */
        struct timespec time;
        clock_gettime(CLOCK_REALTIME, &time);
        seed = scramble((uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec);
    }
    return seed & EK_MAX_SEED;
}

size_t ek_random_weighted(ek_random *random, const uint64_t *weights, size_t count) {
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) total += weights[i];
    return ek_random_weighted_of(random, weights, count, total);
}
