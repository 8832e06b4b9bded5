#include <criterion/criterion.h>
#include <math.h>

#include "base/random.h"
#include "engine/statistics.h"

TestSuite(statistics, .timeout = 60);

Test(statistics, normal_quantiles_match_the_tables) {
    cr_expect_float_eq(ek_normal_z(0.95), 1.959963985, 1e-9);
    cr_expect_float_eq(ek_normal_z(0.99), 2.575829304, 1e-9);
    cr_expect_float_eq(ek_normal_z(0.5), 0.674489750, 1e-9);
    cr_expect_float_eq(ek_normal_z(0.999999), 4.891638476, 1e-8);
    cr_expect_float_eq(ek_normal_z(0.001), 0.001253314, 1e-9);
}

Test(statistics, student_quantiles_match_the_tables) {
    const struct {
        uint64_t samples;
        double t;
    } rows[] = {{2, 12.706205}, {3, 4.302653}, {6, 2.570582}, {31, 2.042272}, {101, 1.983972}, {121, 1.979930}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        cr_expect_float_eq(ek_mean_interval(0, sqrt(rows[i].samples), rows[i].samples, 0.95).high, rows[i].t, 1e-6);
}

Test(statistics, one_sample_gives_no_interval) { cr_expect(isnan(ek_mean_interval(3, 0, 1, 0.95).low)); }

Test(statistics, wilson_ends_solve_the_score_equation) {
    ek_interval interval = ek_wilson_interval(81, 263, 1.96);
    cr_expect_float_eq((81.0 / 263 - interval.low) / sqrt(interval.low * (1 - interval.low) / 263), 1.96, 1e-12);
    cr_expect_float_eq((interval.high - 81.0 / 263) / sqrt(interval.high * (1 - interval.high) / 263), 1.96, 1e-12);
}

Test(statistics, wilson_reaches_the_ends_only_without_a_counterexample) {
    cr_expect_eq(ek_wilson_interval(0, 20, 1.96).low, 0);
    cr_expect_eq(ek_wilson_interval(20, 20, 1.96).high, 1);
    cr_expect_gt(ek_wilson_interval(1, 1000000000000, 1.96).low, 0);
}

Test(statistics, with_two_outcomes_the_edge_is_wilson_doubled) {
    ek_interval edge = ek_edge_interval((uint64_t[]){600, 400}, 2, 1000, 0.95);
    ek_interval share = ek_wilson_interval(600, 1000, ek_normal_z(0.95));
    cr_expect_float_eq(edge.low, 2 * share.low - 1, 1e-12);
    cr_expect_float_eq(edge.high, 2 * share.high - 1, 1e-12);
}

/* The last weight is the draw's. */
static double edge_coverage(const uint64_t *weights, size_t sides, double truth) {
    ek_random random = ek_random_stream(sides, EK_STREAM_DICE, weights[0]);
    int covered = 0;
    for (int run = 0; run < 2000; run++) {
        uint64_t counts[9] = {0};
        for (int game = 0; game < 300; game++) counts[ek_random_weighted(&random, weights, sides + 1)]++;
        ek_interval edge = ek_edge_interval(counts, sides, 300, 0.95);
        covered += edge.low <= truth && truth <= edge.high;
    }
    return covered / 2000.0;
}

Test(statistics, the_edge_interval_covers_the_truth) {
    cr_expect_float_eq(edge_coverage((uint64_t[]){50, 30, 20}, 2, 0.2), 0.95, 0.015);
    cr_expect_float_eq(edge_coverage((uint64_t[]){40, 40, 20}, 2, 0), 0.95, 0.015);
    cr_expect_geq(edge_coverage((uint64_t[]){25, 25, 25, 25, 0}, 4, 0), 0.94);
    cr_expect_geq(edge_coverage((uint64_t[]){40, 30, 20, 10}, 3, 0.2), 0.94);
}
