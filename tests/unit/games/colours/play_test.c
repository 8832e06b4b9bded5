#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#include "plain.h"

enum { NO_CAP = 1000000 };

TestSuite(play, .fini = tidy_up, .timeout = 120);

/* Four and a half standard errors. */
static void expect_share(const ek_tally *tally, size_t outcome, double expected) {
    double margin = 4.5 * sqrt(expected * (1 - expected) / (double)ek_tally_games(tally));
    cr_expect_float_eq(share(tally, outcome), expected, margin + 1e-12, "%f, not %f", share(tally, outcome), expected);
}

typedef struct {
    ek_oracle oracle;
    plain_game game;
    ek_random random;
} referee;

static ek_answer choose_with_plain_rules(ek_oracle *oracle, const ek_decision *decision) {
    size_t side = decision->side, options = decision->option_count;
    referee *self = (referee *)oracle;
    plain_move moves[8 * PLAIN_CELLS];
    if ((int)options != plain_moves(&self->game, moves) || (int)side != self->game.moves % 2) return EK_STOP;
    uint64_t pick = ek_random_below(&self->random, options);
    plain_play(&self->game, moves[pick]);
    return (ek_answer)pick;
}

static const ek_value *view_of(ek_instance *instance) {
    ek_value *parent = ek_put_object(&arena, NULL, NULL);
    cr_assert(instance->setup->game->show_state(instance, &arena, parent, "state", &error));
    return parent->first;
}

static bool shows(const ek_value *view, const plain_game *game) {
    for (int cell = 0; cell < game->rules.width * game->rules.height; cell++) {
        size_t row = (size_t)(game->rules.height - 1 - cell / game->rules.width);
        char shown = ek_at(ek_get(view, "cells"), row)->text[cell % game->rules.width];
        if (shown != (game->paint[cell] == PLAIN_EMPTY ? 'x' : '1' + game->paint[cell])) return false;
    }
    return true;
}

Test(play, the_instance_offers_the_legal_moves_in_board_order) {
    ek_random random = ek_random_stream(1, EK_STREAM_DICE, 0);
    for (int round = 0; round < 200; round++) {
        rules given = {1 + (int)ek_random_below(&random, 9), 1 + (int)ek_random_below(&random, 9), 1 + round % 8,
                       round % 3 == 0, .full_board = full_board_rules[round / 8 % 4]};
        const ek_setup *setup = open_rules(given);
        referee judge = {
            {.choose = choose_with_plain_rules}, plain_new(given), ek_random_stream(2, 0, (uint64_t)round)};
        ek_instance *instance =
            setup->game->open_instance(setup, lineup_of(setup, "random", "random"), &budget, &error);
        ek_ending ending;
        ek_step step = setup->game->begin(instance, &judge.oracle, &ending, &error);
        while (step == EK_STEP_PLAYING) step = setup->game->turn(instance, &judge.oracle, &ending, &error);
        cr_assert_eq(step, EK_STEP_ENDED, "%s", describe(given));
        cr_expect_eq((int)ending.outcome, plain_outcome(&judge.game), "%s", describe(given));
        cr_expect_eq(ending.measures[0].value, given.width * given.height - judge.game.moves);
        cr_expect(shows(view_of(instance), &judge.game), "%s", describe(given));
        setup->game->close_instance(instance);
    }
}

Test(play, the_kernel_matches_the_known_figures) {
    const struct {
        int width, height;
        double first, turns;
    } known[] = {{2, 2, 8.0 / 15, 52.0 / 15}, {3, 3, 0.058037731, 8.407134810}, {4, 3, 0.363710397, 11.308017911}};
    for (size_t i = 0; i < EK_COUNT(known); i++) {
        const ek_setup *setup = open_rules((rules){.width = known[i].width, .height = known[i].height});
        const ek_tally *tally = play_in_kernel(setup, lineup_of(setup, "random", "random"), 200001, NO_CAP);
        cr_expect_eq(ek_tally_games(tally), 200001);
        expect_share(tally, FIRST, known[i].first);
        cr_expect_float_eq(mean(tally, "turns"), known[i].turns, 0.008);
        cr_expect_float_eq(mean(tally, "turns") + mean(tally, "dead_cells"), known[i].width * known[i].height, 1e-9);
    }
}

Test(play, random_play_makes_the_default_board_look_even) {
    const ek_setup *setup = open_rules((rules){0});
    const ek_tally *tally = play_in_kernel(setup, lineup_of(setup, "random", "random"), 100000, NO_CAP);
    expect_share(tally, FIRST, 0.496);
    cr_expect_float_eq(mean(tally, "turns"), 61.70, 0.025);
    cr_expect_null(ek_tally_find(tally, "mirror_lapses"));
}

static void expect_same_mean(const ek_tally *one, const ek_tally *other, const char *name) {
    const ek_measure_tally *measure = ek_tally_find(one, name);
    double variance = (double)measure->sum_of_squares / (double)measure->count - pow(mean(one, name), 2);
    double margin =
        4.5 * sqrt(variance / (double)measure->count + variance / (double)ek_tally_find(other, name)->count);
    cr_expect_float_eq(mean(one, name), mean(other, name), margin + 1e-9, "%s", name);
}

Test(play, the_kernel_agrees_with_live_play) {
    const struct {
        rules rules;
        const char *first, *second;
    } cases[] = {
        {{5, 4, .colours = 1}, "random", "random"}, {{4, 4, .colours = 2}, "random", "mirror"},
        {{5, 3, .colours = 3}, "mirror", "random"}, {{4, 4, .opening = "b2 red,a1 blue,c3 blue"}, "mirror", "mirror"},
        {{3, 3, .colours = 7}, "random", "mirror"}, {{4, 4, .full_board = "second_loses"}, "mirror", "mirror"}};
    for (size_t i = 0; i < EK_COUNT(cases); i++) {
        const ek_setup *setup = open_rules(cases[i].rules);
        const ek_lineup *lineup = lineup_of(setup, cases[i].first, cases[i].second);
        const ek_tally *quick = play_in_kernel(setup, lineup, 50000, NO_CAP),
                       *live = play_live(setup, lineup, 10000, NO_CAP);
        expect_same_mean(quick, live, "turns");
        if (i > 0) expect_same_mean(quick, live, "mirror_lapses");
    }
}

Test(play, a_game_past_the_cap_on_turns_is_unfinished) {
    const ek_setup *setup = open_rules((rules){.width = 2, .height = 2});
    const ek_tally *tally = play_in_kernel(setup, lineup_of(setup, "random", "random"), 30000, 3);
    expect_share(tally, FIRST, 8.0 / 15);
    cr_expect_eq(tally->unfinished, 30000 - tally->outcomes[FIRST]);
    cr_expect(mean(tally, "turns") == 3 && mean(tally, "dead_cells") == 1);
}

Test(play, mirror_as_second_wins_every_game_on_even_boards) {
    const struct {
        int side;
        uint64_t games;
        const char *searcher;
    } boards[] = {{8, 2000, "mcts:100"}, {100, 4, "mcts:1"}};
    for (size_t i = 0; i < EK_COUNT(boards); i++) {
        const ek_setup *setup = open_rules((rules){.width = boards[i].side, .height = boards[i].side});
        const ek_lineup *lineup = lineup_of(setup, "random", "mirror");
        const ek_tally *tallies[] = {
            play_in_kernel(setup, lineup, 10 * boards[i].games, NO_CAP),
            play_live(setup, lineup, boards[i].games, NO_CAP),
            play_live(setup, lineup_of(setup, boards[i].searcher, "mirror"), 1 + boards[i].games / 200, NO_CAP)};
        for (size_t j = 0; j < EK_COUNT(tallies); j++)
            cr_expect(share(tallies[j], SECOND) == 1 && mean(tallies[j], "mirror_lapses") == 0);
    }
}

Test(play, mirror_uses_the_symmetry_that_the_rules_leave) {
    const ek_setup *setup = open_rules((rules){5, 5, 1, true, .opening = NULL});
    const ek_tally *tally = play_in_kernel(setup, lineup_of(setup, "mirror", "random"), 1000, NO_CAP);
    cr_expect(share(tally, FIRST) == 1 && mean(tally, "mirror_lapses") == 0);

    setup =
        open_rules((rules){.opening = "b2 red,g2 green"}); /* symmetric from left to right, but blue has no partner */
    cr_expect_gt(mean(play_in_kernel(setup, lineup_of(setup, "random", "mirror"), 1000, NO_CAP), "mirror_lapses"), 0);

    setup = open_rules((rules){.no_borders = true, .opening = "b2 red,g2 green"});
    cr_expect_eq(share(play_in_kernel(setup, lineup_of(setup, "random", "mirror"), 1000, NO_CAP), SECOND), 1);
}

static const char *first_words(rules given, const char *first, const char *second, int turns) {
    const ek_setup *setup = open_rules(given);
    ek_match *match =
        ek_match_new(&(ek_players){.setup = setup, .lineup = lineup_of(setup, first, second)}, NO_CAP, &budget, &error);
    ek_bytes words = {0};
    ek_ending ending;
    ek_match_listen(match, &words);
    ek_match_begin(match, 1, &ending, &error);
    while (turns-- > 0) ek_match_turn(match, &ending, &error);
    const char *text = ek_arena_text(&arena, ek_bytes_text(&words));
    ek_bytes_free(&words);
    ek_match_free(match);
    return text;
}

Test(play, mirror_answers_the_last_move_of_the_opening) {
    cr_expect_str_eq(first_words((rules){.opening = "e4 red"}, "random", "mirror", 1),
                     "The opening ends with move 1, e4 red. Second plays d5 green.");
}

Test(play, mirror_as_first_takes_the_centre) {
    cr_expect_str_eq(first_words((rules){.width = 7, .height = 5}, "mirror", "random", 1), "First plays d3 red.");
    cr_expect_str_eq(first_words((rules){7, 5, .colours = 5}, "mirror", "random", 1), "First plays d3 purple.");
}

Test(play, mirror_says_when_it_plays_at_random) {
    cr_expect_not_null(strstr(first_words((rules){0}, "mirror", "random", 1), "at random"));
}

Test(play, a_replay_tells_of_dead_cells_and_the_end) {
    cr_expect_str_eq(
        first_words((rules){3, 1, 1, true, .opening = NULL}, "mirror", "random", 1),
        "First plays b1 red. No colour is left for a1. No colour is left for c1. Second cannot move, and loses.");
}

Test(play, a_very_large_board_is_pictured_only_now_and_then) {
    const ek_setup *setup = open_rules((rules){.width = 100, .height = 100});
    ek_match *match = ek_match_new(&(ek_players){.setup = setup, .lineup = lineup_of(setup, "random", "random")},
                                   NO_CAP, &budget, &error);
    ek_ending ending;
    int pictures = 0;
    ek_match_begin(match, 1, &ending, &error);
    for (int turn = 0; turn < 200; turn++) {
        ek_match_turn(match, &ending, &error);
        pictures += ek_get(view_of(ek_match_instance(match)), "cells")->kind == EK_LIST;
    }
    cr_expect_eq(pictures, 2);
    ek_match_finish(match, &ending, &error);
    cr_expect_eq(ek_get(view_of(ek_match_instance(match)), "cells")->count, 100);
    ek_match_free(match);
}

Test(play, mcts_clearly_beats_random_from_either_side) {
    const ek_setup *setup = open_rules((rules){.width = 6, .height = 6});
    cr_expect_gt(share(play_live(setup, lineup_of(setup, "mcts:300", "random"), 60, NO_CAP), FIRST), 0.7);
    cr_expect_gt(share(play_live(setup, lineup_of(setup, "random", "mcts:300"), 60, NO_CAP), SECOND), 0.7);
}

/* So many games are still to come that no processor would play them within the day, and none takes a day over one. */
Test(play, searches_that_cannot_finish_in_time_are_refused_within_the_first_game) {
    const ek_setup *setup = open_rules((rules){.width = 100, .height = 100});
    budget.max_seconds = 86400;
    budget.deadline = ek_now() + budget.max_seconds;
    budget.repeats = 1e9;
    ek_players players = {.setup = setup, .lineup = lineup_of(setup, "mcts:100", "mcts:100")};
    ek_match *match = ek_match_new(&players, NO_CAP, &budget, &error);
    ek_ending ending;
    cr_expect_eq(ek_match_play(match, 1, &ending, &error), EK_STEP_FAILED);
    cr_expect_not_null(strstr(error.detail, "At its pace"), "%s", error.detail);
    ek_match_free(match);
}

Test(play, best_wins_every_game_where_it_has_a_forced_win) {
    const struct {
        rules rules;
        const char *first, *second;
        size_t winner;
    } cases[] = {{{.width = 8}, "random", "best", SECOND},
                 {{.width = 8}, "mcts:5", "best", SECOND},
                 {{.width = 8}, "worst", "best", SECOND},
                 {{.width = 8}, "best", "best", SECOND},
                 {{3, 3, .full_board = "second_loses"}, "best", "mcts:20", FIRST},
                 {{5, 3, .full_board = "first_loses"}, "random", "best", SECOND},
                 {{3, 3, .full_board = "draw"}, "best", "best", DRAW}};
    for (size_t i = 0; i < EK_COUNT(cases); i++) {
        const ek_setup *setup = open_rules(cases[i].rules);
        const ek_tally *tally = play_live(setup, lineup_of(setup, cases[i].first, cases[i].second), 50, NO_CAP);
        cr_expect_eq(share(tally, cases[i].winner), 1, "case %zu", i);
    }
    const ek_setup *setup = open_rules((rules){0});
    cr_expect_eq(share(play_in_kernel(setup, lineup_of(setup, "random", "best"), 1000, NO_CAP), SECOND), 1);
}

Test(play, best_on_the_losing_side_of_a_large_board_is_refused) {
    const ek_setup *setup = open_rules((rules){0});
    cr_expect_null(play_live(setup, lineup_of(setup, "best", "random"), 1, NO_CAP));
    cr_expect_not_null(strstr(error.detail, "no forced win"), "%s", error.detail);
    cr_expect_null(play_live(setup, lineup_of(setup, "best", "mcts"), 1, NO_CAP));
    cr_expect_eq(error.code, EK_BEYOND_LIMIT);
}
