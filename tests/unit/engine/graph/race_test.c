#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#include "games/race/race.h"
#include "games/race/states.h"
#include "live.h"

static ek_arena arena;
static ek_setup *setups[64];
static size_t setup_count;

static void forget(void) {
    toy_forget();
    while (setup_count > 0) ek_setup_free(setups[--setup_count]);
    ek_arena_free(&arena);
}

TestSuite(race_states, .fini = forget, .timeout = 120);

/* Zeros and NULLs are the defaults. */
typedef struct {
    int board_length, colours, fishers, starts[8];
    const char *caught_roll, *safe_roll, *tie;
} rules;

static const rules box = {.safe_roll = "any_fish", .tie = "draw"};
#define FRONT ek_own_strategy_at(RACE_FRONT)
#define BACK ek_own_strategy_at(RACE_BACK)

static const ek_setup *open_race(rules given, bool expanded) {
    static ek_game games[2];
    games[expanded] = ek_race_game;
    games[expanded].expander = expanded ? &ek_race_expander : NULL;
    ek_value *object = ek_put_object(&arena, NULL, NULL);
    if (given.board_length != 0) ek_put_integer(&arena, object, "board_length", given.board_length);
    if (given.colours != 0) ek_put_integer(&arena, object, "colours", given.colours);
    if (given.fishers != 0) ek_put_integer(&arena, object, "fishers", given.fishers);
    if (given.caught_roll != NULL) ek_put_text(&arena, object, "caught_roll", given.caught_roll);
    if (given.safe_roll != NULL) ek_put_text(&arena, object, "safe_roll", given.safe_roll);
    if (given.tie != NULL) ek_put_text(&arena, object, "tie", given.tie);
    if (given.starts[1] != 0) {
        ek_value *starts = ek_put_list(&arena, object, "fish_start");
        for (const int *start = given.starts; *start != 0; start++) ek_put_integer(&arena, starts, NULL, *start);
    } else if (given.starts[0] != 0) {
        ek_put_integer(&arena, object, "fish_start", given.starts[0]);
    }
    ek_error error = {0};
    ek_setup *setup = setups[setup_count++] = ek_setup_open(&games[expanded], object, &direct_budget, &error);
    cr_assert_not_null(setup, "%s", error.detail);
    return setup;
}

static const ek_figures *solve(const ek_setup *setup, ek_strategy fish, ek_solve_depth depth) {
    ek_error error = {0};
    const ek_chain *chain = toy_try_chain(setup, LINEUP(fish), FOR_SOLVING, &direct_budget, &error);
    cr_assert_not_null(chain, "%s", error.detail);
    return toy_figures(chain, depth);
}

Test(race_states, the_known_answers_come_out_to_their_digits) {
    const struct {
        rules given;
        ek_strategy fish;
        double fishers_win, fish_win, draw, turns;
    } known[] = {
        {{0}, at_random, 0.594344278, 0.405655722, 0, 26.300639},
        {{.tie = "draw"}, at_random, 0.594344278, 0.223163764, 0.182491958, 26.300639},
        {{.caught_roll = "nothing"}, at_random, 0.503825860, 0.496174140, 0, 28.726078},
        {{.starts = {7}}, at_random, 0.364596649, 0.635403351, 0, 27.555132},
        {{.board_length = 13}, at_random, 0.591847538, 0.408152462, 0, 31.395796},
        {{.board_length = 31}, at_random, 0.578144368, 0.421855632, 0, 79.180427},
        {{.board_length = 15, .colours = 8}, at_random, 0.664132414, 0.335867586, 0, 48.131386},
        {box, at_random, 0.517869848, 0.361685466, 0.120444686, 24.653949},
        {box, BACK, 0.529470000, 0.357020602, 0.113509398, 24.815938},
        {box, FRONT, 0.505475097, 0.363872344, 0.130652560, 24.474915},
        {box, best, 0.505475097, 0.363872344, 0.130652560, 24.474915},
    };
    for (size_t i = 0; i < EK_COUNT(known); i++) {
        const ek_figures *figures = solve(open_race(known[i].given, true), known[i].fish, EK_SOLVE_QUANTILES);
        expect_near(figures->outcomes[RACE_FISHERS_WIN], known[i].fishers_win, 5e-10);
        expect_near(figures->outcomes[RACE_FISH_WIN], known[i].fish_win, 5e-10);
        expect_near(figures->outcomes[RACE_DRAW], known[i].draw, 5e-10);
        expect_near(measure_named(figures, EK_TURNS)->mean, known[i].turns, 5e-7);
    }
}

Test(race_states, the_default_catches_have_their_known_chances) {
    const double known[] = {0.088491954, 0.134671810, 0.182491958, 0.247110308, 0.347233970};
    const ek_figures *figures = solve(open_race((rules){0}, true), at_random, EK_SOLVE_DISTRIBUTIONS);
    const ek_measure_figures *caught = measure_named(figures, "caught");
    cr_assert_eq(caught->point_count, EK_COUNT(known));
    for (size_t i = 0; i < EK_COUNT(known); i++) expect_near(caught->points[i].probability, known[i], 5e-10);
    cr_expect_eq(figures->states, 1720 - 35, "all but the states in which the game is over");
}

static rules random_rules(ek_random *random) {
    rules made = {.board_length = 1 + (int)ek_random_below(random, 5),
                  .fishers = 1 + (int)ek_random_below(random, 3),
                  .caught_roll = ek_random_below(random, 2) ? "boat" : "nothing",
                  .safe_roll = ek_random_below(random, 4) ? "any_fish" : "nothing",
                  .tie = ek_random_below(random, 2) ? "fishers" : "draw"};
    int fish = 1 + (int)ek_random_below(random, 4);
    made.colours = made.fishers + fish;
    for (int i = 0; i < fish; i++) made.starts[i] = 1 + (int)ek_random_below(random, (uint64_t)made.board_length);
    return made;
}

static double edge_of(const ek_figures *figures) {
    return figures->outcomes[RACE_FISH_WIN] - figures->outcomes[RACE_FISHERS_WIN];
}

static void expect_same_measure(const ek_measure_figures *merged, const ek_measure_figures *plain) {
    expect_near(merged->mean, plain->mean, 1e-11);
    expect_near(merged->stddev, plain->stddev, 1e-9);
    cr_assert(merged->min == plain->min && merged->max == plain->max && merged->unbounded == plain->unbounded);
    for (size_t i = 0; i < merged->point_count && i < plain->point_count; i++)
        expect_near(merged->points[i].probability, plain->points[i].probability, 1e-13);
}

Test(race_states, merging_the_fish_changes_no_figure) {
    const ek_strategy strategies[] = {at_random, FRONT, BACK, best, worst};
    ek_random random = ek_random_stream(1, EK_STREAM_DICE, 0);
    for (size_t trial = 0; trial < 100; trial++, forget()) {
        rules given = random_rules(&random);
        ek_strategy fish = strategies[trial % EK_COUNT(strategies)];
        const ek_setup *setup = open_race(given, true);
        const ek_figures *merged = solve(setup, fish, EK_SOLVE_DISTRIBUTIONS);
        const ek_figures *plain = solve(open_race(given, false), fish, EK_SOLVE_DISTRIBUTIONS);
        expect_near(edge_of(merged), edge_of(plain), 1e-13);
        expect_near(ek_race_expander.least_states(setup, &LINEUP(fish)), merged->states, 0);
        for (size_t i = 0; i < merged->measure_count; i++)
            expect_same_measure(&merged->measures[i], measure_named(plain, merged->measures[i].name));
    }
}

Test(race_states, every_strategy_lies_between_worst_and_best) {
    const ek_strategy others[] = {at_random, FRONT, BACK, {.player = &ek_best_player, .slips = 10}};
    ek_random random = ek_random_stream(2, EK_STREAM_DICE, 0);
    for (int trial = 0; trial < 60; trial++, forget()) {
        const ek_setup *setup = open_race(random_rules(&random), true);
        double highest = edge_of(solve(setup, best, EK_SOLVE_OUTCOMES));
        double lowest = edge_of(solve(setup, worst, EK_SOLVE_OUTCOMES));
        for (size_t i = 0; i < EK_COUNT(others); i++) {
            double edge = edge_of(solve(setup, others[i], EK_SOLVE_OUTCOMES));
            cr_assert(lowest - 1e-13 <= edge && edge <= highest + 1e-13);
        }
    }
}

Test(race_states, live_play_finds_its_picks_and_chances_among_the_merged_states) {
    const ek_setup *setup = open_race((rules){.safe_roll = "any_fish", .starts = {9, 4, 11, 6}}, true);
    expect_live_play_to_follow(setup, LINEUP(worst));
}

Test(race_states, a_hopeless_race_is_refused_before_any_memory_is_taken) {
    ek_memory memory = {.capacity = 0};
    ek_budget budget = {.limits = ek_job_limits, .memory = &memory};
    const rules hopeless[] = {{.board_length = 1000}, {.colours = 64}, {.board_length = 1000, .colours = 64}};
    for (size_t i = 0; i < EK_COUNT(hopeless); i++) {
        ek_error error = toy_refusal(open_race(hopeless[i], true), RANDOM_PLAY, FOR_SOLVING, &budget);
        cr_expect(error.code == EK_BEYOND_LIMIT && error.remedies == EK_TRY_SIMULATE);
        cr_expect_not_null(strstr(error.detail, "20,000,000 states"));
    }
}

Test(race_states, many_fish_on_a_short_river_are_few_states) {
    const ek_figures *figures = solve(open_race((rules){.board_length = 1, .colours = 64, .fishers = 1}, true),
                                      at_random, EK_SOLVE_DISTRIBUTIONS);
    /* The boat's colour is as likely to come in one place as in another among the 64 first appearances. */
    expect_near(figures->outcomes[RACE_FISH_WIN], 32.0 / 64, figures->error_bound);
    cr_expect_eq(figures->states, 63);
}
