#include <criterion/criterion.h>
#include <string.h>

#include "plain.h"

TestSuite(graph, .fini = tidy_up, .timeout = 120);

static ek_chain *build(rules given, const char *first, const char *second, unsigned uses) {
    const ek_setup *setup = open_rules(given);
    return ek_chain_build(setup, lineup_of(setup, first, second), &(ek_chain_options){.uses = uses}, &budget, &error);
}

static const ek_figures *solve(rules given, const char *first, const char *second) {
    ek_figures *figures = ek_arena_alloc(&arena, 1, sizeof *figures);
    ek_chain *chain = build(given, first, second, EK_CHAIN_SOLVE);
    bool solved = chain != NULL && ek_chain_solve(chain, EK_SOLVE_DISTRIBUTIONS, &arena, figures, &budget, &error);
    ek_chain_free(chain);
    cr_assert(solved, "%s: %s", describe(given), error.detail);
    return figures;
}

static double exact_mean(const ek_figures *figures, const char *name) {
    size_t i = 0;
    while (i < figures->measure_count && strcmp(figures->measures[i].name, name) != 0) i++;
    cr_assert_lt(i, figures->measure_count, "no measure %s", name);
    return figures->measures[i].mean;
}

Test(graph, random_play_has_the_known_figures) {
    const struct {
        int width, height;
        double first, turns;
    } known[] = {{2, 2, 8.0 / 15, 52.0 / 15}, {3, 3, 0.058037731, 8.407134810}, {4, 3, 0.363710397, 11.308017911}};
    for (size_t i = 0; i < EK_COUNT(known); i++) {
        const ek_figures *figures =
            solve((rules){.width = known[i].width, .height = known[i].height}, "random", "random");
        cr_expect_float_eq(figures->outcomes[FIRST], known[i].first, 1e-9);
        cr_expect_float_eq(exact_mean(figures, "turns"), known[i].turns, 1e-9);
    }
    cr_expect_float_eq(solve((rules){3, 3, .full_board = "draw"}, "random", "random")->outcomes[DRAW], 0.505787995,
                       1e-9);
}

Test(graph, merged_states_agree_with_playing_out_every_line) {
    ek_random random = ek_random_stream(1, EK_STREAM_DICE, 0);
    for (int round = 0; round < 120; round++) {
        int side = round % 12 == 0 ? 9 : 2 + round % 3;
        plain_game game = plain_new((rules){side, 2 + (int)ek_random_below(&random, (uint64_t)side), 1 + round / 3 % 4,
                                            round % 5 == 0, .full_board = "draw"});
        plain_play_down_to(&game, game.rules.colours <= 2 ? 6 : 5, &random);
        double lengths[PLAIN_CELLS + 1] = {0}, turns = 0;
        plain_random_lengths(&game, 1, lengths);
        for (int length = 0; length <= PLAIN_CELLS; length++) turns += length * lengths[length];
        const ek_figures *figures = solve(plain_rules(&game), "random", "random");
        int cells = game.rules.width * game.rules.height;
        cr_expect_float_eq(figures->outcomes[DRAW], lengths[cells], 1e-9, "%s", describe(plain_rules(&game)));
        cr_expect_float_eq(exact_mean(figures, "turns"), turns, 1e-9, "%s", describe(plain_rules(&game)));
        cr_expect_float_eq(exact_mean(figures, "dead_cells"), cells - turns, 1e-9);
    }
}

Test(graph, a_board_that_always_fills_is_solved_at_any_size) {
    cr_expect_float_eq(exact_mean(solve((rules){30, 30, .colours = 5}, "random", "random"), "turns"), 900, 1e-9);
}

Test(graph, best_against_random_agrees_with_expectimax) {
    plain_game game = plain_new((rules){.width = 3, .height = 3});
    cr_expect_float_eq(solve(game.rules, "best", "random")->outcomes[FIRST], plain_best_against_random(&game, FIRST),
                       1e-9);
}

Test(graph, mirror_agrees_with_its_simulation) {
    const char *const lineups[][2] = {{"mirror", "random"}, {"random", "mirror"}, {"mirror", "mirror"}};
    for (size_t i = 0; i < EK_COUNT(lineups); i++) {
        rules given = {.width = 3, .height = 3};
        const ek_figures *figures = solve(given, lineups[i][0], lineups[i][1]);
        const ek_setup *setup = open_rules(given);
        const ek_tally *tally = play_in_kernel(setup, lineup_of(setup, lineups[i][0], lineups[i][1]), 100000, 100);
        cr_expect_float_eq(figures->outcomes[FIRST], share(tally, FIRST), 0.007);
        cr_expect_float_eq(exact_mean(figures, "mirror_lapses"), mean(tally, "mirror_lapses"), 0.02);
    }
}

Test(graph, every_position_of_live_play_has_its_chances) {
    ek_chain *chain = build((rules){.width = 4, .height = 2}, "random", "random", EK_CHAIN_CHANCES);
    cr_assert_not_null(chain, "%s", error.detail);
    const ek_setup *setup = open_rules((rules){.width = 4, .height = 2});
    ek_match *match = ek_match_new(&(ek_players){.setup = setup, .lineup = lineup_of(setup, "random", "random")}, 100,
                                   &budget, &error);
    bool found = true;
    for (uint64_t seed = 0; seed < 300; seed++) {
        ek_ending ending;
        double chances[EK_MAX_SIDES];
        for (ek_step step = ek_match_begin(match, seed, &ending, &error); step == EK_STEP_PLAYING;
             step = ek_match_turn(match, &ending, &error))
            found &= ek_chain_chances(chain, ek_match_instance(match), chances, &error);
    }
    cr_expect(found, "%s", error.detail);
    ek_match_free(match);
    ek_chain_free(chain);
}

Test(graph, a_hopeless_board_is_refused_before_any_exploring) {
    budget.limits.solve_bytes = 0;
    const char *const seconds[] = {"random", "mirror", "worst"};
    for (size_t i = 0; i < EK_COUNT(seconds); i++) {
        cr_expect_null(build((rules){.width = 7, .height = 7}, "random", seconds[i], EK_CHAIN_SOLVE));
        cr_expect_not_null(strstr(error.detail, "states"), "%s", error.detail);
    }
}
