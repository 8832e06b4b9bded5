#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>

#include "engine/figures.h"

TestSuite(tally, .timeout = 60);

static void add_games(ek_tally *tally, const char *measure, int64_t value, uint64_t games) {
    tally->outcomes[0] += games;
    ek_tally_add_measure(tally, measure, value, games);
}

static bool same(const ek_tally *a, const ek_tally *b) {
    ek_bytes first = {0}, second = {0};
    ek_tally_pack(a, &first);
    ek_tally_pack(b, &second);
    bool equal = first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
    ek_bytes_free(&first);
    ek_bytes_free(&second);
    return equal;
}

Test(tally, merging_in_any_order_equals_counting_in_one_even_past_the_limit_on_values) {
    ek_tally whole = {0}, parts[3] = {0}, merged = {0};
    ek_random random = ek_random_stream(1, EK_STREAM_DICE, 0);
    for (int i = 0; i < 30000; i++) {
        int64_t value = (int64_t)ek_random_below(&random, 40000) - 5000;
        add_games(&whole, i % 5 == 0 ? "rare" : "common", value, 1);
        add_games(&parts[i % 3], i % 5 == 0 ? "rare" : "common", value, 1);
    }
    for (int i = 2; i >= 0; i--) {
        ek_tally_merge(&merged, &parts[i]);
        ek_tally_free(&parts[i]);
    }
    cr_expect_eq(ek_tally_find(&whole, "common")->bin_count, EK_MAX_VALUES);
    cr_expect(same(&whole, &merged));
    ek_tally_free(&whole);
    ek_tally_free(&merged);
}

static void expect_figures(ek_tally *tally, double mean, double stddev, uint64_t tail) {
    ek_arena arena = {0};
    ek_figures figures;
    ek_figures_from_tally(tally, &arena, &figures);
    cr_expect_float_eq(figures.measures[0].mean, mean, 1e-6);
    cr_expect_float_eq(figures.measures[0].stddev, stddev, 1e-9 * stddev);
    cr_expect_eq(figures.measures[0].tail_count, tail);
    ek_arena_free(&arena);
    ek_tally_free(tally);
}

Test(tally, a_trillion_games_with_huge_values_keep_a_small_spread) {
    ek_tally tally = {0};
    add_games(&tally, "score", -2147483648, 500000000000);
    add_games(&tally, "score", -2147483647, 500000000000);
    cr_expect_eq(ek_tally_games(&tally), 1000000000000);
    expect_figures(&tally, -2147483647.5, 0.5, 0);
}

Test(tally, the_mean_counts_the_tail) {
    ek_tally tally = {0};
    for (int64_t value = 20000; value > 0; value--) add_games(&tally, "score", value, 1);
    expect_figures(&tally, 10000.5, sqrt(20000.0 * 20001 / 12), 10000);
}

Test(tally, one_measure_too_many_is_noted) {
    ek_tally tally = {0};
    for (int i = 0; i <= EK_MAX_MEASURES + 1; i++) {
        char name[16];
        snprintf(name, sizeof name, "m%d", i);
        cr_expect_not(tally.too_many_measures);
        add_games(&tally, name, 1, 1);
    }
    cr_expect(tally.too_many_measures);
    ek_tally_free(&tally);
}

Test(tally, only_whole_bytes_unpack) {
    ek_tally tally = {.unfinished = 4};
    add_games(&tally, "lead", -3, UINT64_C(5) << 32);
    add_games(&tally, "lead", 9, 2);
    ek_bytes bytes = {0};
    ek_tally_pack(&tally, &bytes);
    for (size_t size = 0; size <= bytes.size; size++) {
        ek_tally copy = {0};
        cr_expect_eq(ek_tally_unpack(&(ek_reader){bytes.data, size, false}, &copy), size == bytes.size);
        if (size == bytes.size) cr_expect(same(&tally, &copy));
        ek_tally_free(&copy);
    }
    ek_bytes_free(&bytes);
    ek_tally_free(&tally);
}
