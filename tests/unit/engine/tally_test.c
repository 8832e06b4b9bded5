#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>

#include "engine/tally/figures.h"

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

static void add_counted(ek_tally *tally, size_t outcome, uint64_t turns, const char *counter, int64_t total) {
    ek_counters counters = {0};
    ek_symbol name = ek_symbol_of(counter != NULL ? counter : "");
    if (counter != NULL) ek_counters_add(&counters, &name, total);
    ek_tally_add_counted_game(tally, &(ek_ending){.outcome = outcome}, turns, &counters);
    ek_counters_free(&counters);
}

Test(tally, a_game_that_never_counted_a_name_has_zero_even_in_its_group) {
    ek_tally tally = {0};
    ek_tally_group_by(&tally, "gold");
    add_counted(&tally, 0, 10, NULL, 0);
    add_counted(&tally, 1, 20, "gold", 0);
    add_counted(&tally, 1, 5, "gold", -2);
    add_counted(&tally, 0, 7, "gold", 6);
    ek_arena arena = {0};
    ek_figures figures;
    ek_figures_from_tally(&tally, &arena, &figures);
    const ek_measure_figures *gold = ek_find_measure(&figures, "gold");
    cr_expect(gold->mean == 1 && gold->share == 1 && gold->points[1].count == 2);
    cr_assert_eq(figures.group_count, 3);
    const ek_group_figures *none = &figures.groups[1];
    cr_expect(none->value == 0 && !none->missing && none->share == 0.5 && none->figures.outcomes[1] == 0.5);
    cr_expect_eq(ek_find_measure(&none->figures, EK_TURNS)->mean, 15);
    ek_arena_free(&arena);
    ek_tally_free(&tally);
}

Test(tally, thousands_of_values_fall_into_the_same_ranges_however_they_are_merged_and_packed) {
    ek_tally whole = {0}, parts[3] = {0}, merged = {0}, copy = {0};
    ek_tally_group_by(&whole, "gold");
    for (int i = 0; i < 3; i++) ek_tally_group_by(&parts[i], "gold");
    for (int64_t game = 0; game < 3000; game++) {
        const char *counter = game % 7 == 0 ? NULL : "gold";
        add_counted(&whole, (size_t)game % 2, 1, counter, game - 1000);
        add_counted(&parts[(game > 100) + (game > 900)], (size_t)game % 2, 1, counter, game - 1000);
    }
    for (int i = 0; i < 3; i++) {
        ek_tally_merge(&merged, &parts[(i + 1) % 3]);
        ek_tally_free(&parts[(i + 1) % 3]);
    }
    cr_expect(whole.group_width == 10 && whole.group_count == 301 && whole.groups[0].value == -1000);
    cr_expect(same(&whole, &merged));
    ek_bytes bytes = {0};
    ek_tally_pack(&whole, &bytes);
    cr_expect(ek_tally_unpack(&(ek_reader){bytes.data, bytes.size, false}, &copy) && same(&whole, &copy));
    ek_tally_free(&copy);
    cr_expect_not(ek_tally_unpack(&(ek_reader){bytes.data, bytes.size - 1, false}, &copy));
    ek_bytes_free(&bytes);
    ek_tally_free(&copy);
    ek_tally_free(&whole);
    ek_tally_free(&merged);
}

Test(tally, a_name_may_not_be_both_counted_and_returned) {
    ek_tally tally = {0}, other = {0};
    add_counted(&tally, 0, 1, "gold", 1);
    add_games(&other, "gold", 1, 1);
    ek_error error;
    cr_expect(ek_tally_check(&tally, &error));
    ek_tally_merge(&tally, &other);
    cr_expect_not(ek_tally_check(&tally, &error));
    cr_expect_not_null(strstr(error.detail, "both counts \"gold\""));
    ek_tally_free(&tally);
    ek_tally_free(&other);
}

Test(tally, counters_refuse_one_name_too_many_and_a_total_that_overflows) {
    ek_counters counters = {0};
    for (int i = 0; i <= EK_MAX_COUNTERS; i++) {
        char text[16];
        snprintf(text, sizeof text, "c%d", i);
        ek_symbol name = ek_symbol_of(text);
        if (ek_counters_add(&counters, &name, i) != (i < EK_MAX_COUNTERS ? EK_COUNTED : EK_COUNT_TOO_MANY))
            cr_expect_fail("counter %d", i);
    }
    ek_symbol name = ek_symbol_of("c300");
    cr_expect_eq(ek_counters_add(&counters, &name, EK_MAX_MEASURE_VALUE - 299), EK_COUNT_OVERFLOWS);
    cr_expect_eq(ek_counters_value(&counters, "c300"), 300);
    ek_counters_clear(&counters);
    cr_expect_eq(ek_counters_add(&counters, &name, 2), EK_COUNTED);
    cr_expect(ek_counters_value(&counters, "c300") == 2 && ek_counters_value(&counters, "c0") == 0);
    ek_counters_free(&counters);
}
