#include <criterion/criterion.h>
#include <math.h>

#include "base/random.h"

TestSuite(random, .timeout = 60);

/* How many standard deviations the agreement of two families of first draws is from half of their bits. */
static double likeness(uint64_t seed_step, ek_stream other_stream, uint64_t index_step) {
    enum { PAIRS = 20000 };
    double agreeing = 0;
    for (uint64_t i = 0; i < PAIRS; i++) {
        uint64_t seed = seed_step * 2 * i, index = seed_step == 0 ? 2 * i : 0;
        ek_random a = ek_random_stream(seed, EK_STREAM_DICE, index);
        ek_random b = ek_random_stream(seed + seed_step, other_stream, index + index_step);
        agreeing += __builtin_popcountll(~(ek_random_next(&a) ^ ek_random_next(&b)));
    }
    return fabs(agreeing - 32.0 * PAIRS) / sqrt(16.0 * PAIRS);
}

Test(random, neighbouring_seeds_indices_and_streams_are_unrelated) {
    cr_expect_lt(likeness(1, EK_STREAM_DICE, 0), 4);
    cr_expect_lt(likeness(0, EK_STREAM_DICE, 1), 4);
    cr_expect_lt(likeness(0, EK_STREAM_STRATEGY, 0), 4);
}

Test(random, a_seed_and_an_index_cannot_stand_in_for_each_other) {
    cr_expect_neq(ek_derived_seed(1, EK_STREAM_DICE, 2), ek_derived_seed(2, EK_STREAM_DICE, 1));
    cr_expect_neq(ek_derived_seed(1, EK_STREAM_DICE, 1), ek_derived_seed(2, EK_STREAM_DICE, 0));
}

/* Without rejection, every third result would come up twice as often under this bound. */
Test(random, a_huge_bound_has_no_bias) {
    ek_random random = ek_random_stream(1, EK_STREAM_DICE, 0);
    int counts[3] = {0};
    for (int i = 0; i < 30000; i++) counts[ek_random_below(&random, UINT64_C(3) << 62) % 3]++;
    for (int i = 0; i < 3; i++) cr_expect_float_eq(counts[i], 10000, 330);
}

Test(random, weights_are_kept_and_zero_never_comes_up) {
    ek_random random = ek_random_stream(2, EK_STREAM_DICE, 0);
    int counts[4] = {0};
    for (int i = 0; i < 40000; i++) counts[ek_random_weighted(&random, (uint64_t[]){0, 3, 0, 1}, 4)]++;
    cr_expect_eq(counts[0] + counts[2], 0);
    cr_expect_float_eq(counts[1], 30000, 350);
}

Test(random, fresh_seeds_differ_and_fit_javascript) {
    uint64_t a = ek_fresh_seed(), b = ek_fresh_seed();
    cr_expect(a != b && a <= EK_MAX_SEED && b <= EK_MAX_SEED);
}
