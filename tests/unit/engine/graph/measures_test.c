#include <criterion/criterion.h>
#include <math.h>

#include "classics.h"

TestSuite(measures, .fini = toy_forget, .timeout = 120);

static int score_when_first_wins(toy_instance *instance) {
    int face = toy_roll(instance, 4);
    toy_measure(instance, "debt", -2147483647 + face);
    if (face == 3) return SECOND;
    toy_measure(instance, "score", 10 * face - 10);
    return FIRST;
}

Test(measures, a_measure_that_some_endings_lack_covers_the_others) {
    const ek_measure_figures *score =
        measure_named(toy_solve((toy){.turn = score_when_first_wins}, RANDOM_PLAY), "score");
    cr_expect(score->share == 0.75 && score->min == -10 && score->max == 10 && score->point_count == 3);
    expect_near(score->mean, 0, 1e-15);
    expect_near(score->stddev, sqrt(200.0 / 3), 1e-14);
    expect_near(score->points[0].probability, 1.0 / 3, 1e-16);
}

Test(measures, a_large_negative_measure_keeps_its_small_spread) {
    const ek_measure_figures *debt =
        measure_named(toy_solve((toy){.turn = score_when_first_wins}, RANDOM_PLAY), "debt");
    cr_expect(debt->share == 1 && debt->mean == -2147483645.5);
    expect_near(debt->stddev, sqrt(1.25), 1e-15);
}

static int regret_only_by_mistake(toy_instance *instance) {
    bool mistaken = toy_choose(instance, FIRST, 2) == 0;
    toy_measure(instance, mistaken ? "regret" : "joy", 1);
    toy_measure(instance, "score", mistaken ? -5 : 5);
    return mistaken ? SECOND : FIRST;
}

Test(measures, endings_that_the_strategies_never_reach_leave_no_trace) {
    const ek_figures *figures = toy_solve((toy){.turn = regret_only_by_mistake}, LINEUP(best));
    cr_expect_null(measure_named(figures, "regret"));
    cr_expect(measure_named(figures, "joy")->share == 1 && measure_named(figures, "score")->min == 5);
}

static int many_values(toy_instance *instance) {
    toy_measure(instance, "value", 2 * EK_MAX_VALUES - toy_roll(instance, 2 * EK_MAX_VALUES));
    return FIRST;
}

Test(measures, a_long_distribution_keeps_its_lowest_values_and_the_mean_counts_the_tail) {
    const ek_measure_figures *value = measure_named(toy_solve((toy){.turn = many_values}, RANDOM_PLAY), "value");
    cr_expect(value->point_count == EK_MAX_VALUES && value->points[EK_MAX_VALUES - 1].value == EK_MAX_VALUES);
    cr_expect_eq(value->max, 2 * EK_MAX_VALUES);
    expect_near(value->tail, 0.5, 1e-12);
    expect_near(value->mean, EK_MAX_VALUES + 0.5, 1e-7);
}

enum { SIXES = 5 };

/* The same game twice. Where it also remembers the last face, its graph has cycles. */
static int collect_sixes(toy_instance *instance) {
    int face = toy_roll(instance, 6);
    if (instance->data != NULL) instance->at[1] = face;
    return face == 5 && ++instance->at[0] == SIXES ? FIRST : TOY_PLAYING;
}

static void expect_negative_binomial(const ek_measure_figures *turns) {
    expect_near(turns->mean, 6 * SIXES, 1e-12);
    expect_near(turns->stddev, sqrt(30 * SIXES), 1e-11);
    double chance = pow(6, -SIXES), listed = 0;
    for (size_t i = 0; i < turns->point_count; i++) {
        expect_near(turns->points[i].value, SIXES + i, 0);
        expect_near(turns->points[i].probability / chance, 1, 1e-12);
        listed += chance;
        chance *= 5.0 / 6 * (double)(SIXES + i) / (double)(i + 1);
    }
    expect_near(turns->tail, 1 - listed, 1e-14);
    cr_expect(turns->tail <= 1e-12 && turns->tail + turns->points[turns->point_count - 1].probability > 1e-12);
}

Test(measures, the_turns_are_listed_until_a_trillionth_is_left) {
    expect_negative_binomial(measure_named(toy_solve((toy){.turn = collect_sixes}, RANDOM_PLAY), EK_TURNS));
    expect_negative_binomial(measure_named(toy_solve((toy){.turn = collect_sixes, .data = ""}, RANDOM_PLAY), EK_TURNS));
}

Test(measures, a_solve_for_quantiles_gives_the_same_bits_but_stops_past_the_ninetieth) {
    const toy games[] = {craps(), cherries(), orchard(), chutes_and_ladders(1)};
    for (size_t i = 0; i < EK_COUNT(games); i++) {
        const ek_chain *chain = toy_chain(toy_setup(games[i]), LINEUP(best));
        const ek_figures *full = toy_figures(chain, EK_SOLVE_DISTRIBUTIONS),
                         *brief = toy_figures(chain, EK_SOLVE_QUANTILES);
        const ek_measure_figures *all = measure_named(full, EK_TURNS), *some = measure_named(brief, EK_TURNS);
        cr_expect(full->outcomes[FIRST] == brief->outcomes[FIRST] && full->error_bound == brief->error_bound);
        cr_expect(all->mean == some->mean && all->stddev == some->stddev && all->max == some->max);
        cr_expect(some->point_count < all->point_count && some->tail < 0.1);
        for (size_t point = 0; point < some->point_count; point++)
            expect_near(some->points[point].probability, all->points[point].probability, 0);
    }
}
