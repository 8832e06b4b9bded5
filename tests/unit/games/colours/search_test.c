#include <criterion/criterion.h>
#include <string.h>

#include "plain.h"

TestSuite(search, .fini = tidy_up, .timeout = 120);

static const char *winner(rules given, ek_proof_method method) {
    return text_at(prove_best(open_rules(given), method, false), "winner");
}

/* Checks the winner, each move's winner and the best move, the last with and without `explain`. */
static bool agrees_with_minimax(plain_game *game, ek_proof_method method) {
    const ek_setup *setup = open_rules(plain_rules(game));
    const ek_value *proof = prove_best(setup, method, true), *listed = ek_first(ek_get(proof, "moves"));
    int outcome = plain_best_outcome(game);
    plain_move moves[8 * PLAIN_CELLS];
    plain_text best = {"(none)"};
    bool agrees = strcmp(text_at(proof, "winner"), outcome_names[outcome]) == 0, found = false;
    for (int i = 0, count = plain_moves(game, moves); i < count && agrees; i++, listed = listed->next) {
        plain_play(game, moves[i]);
        int after = plain_best_outcome(game);
        plain_undo(game, moves[i]);
        if (after == outcome && !found) best = plain_spell(game, moves[i]);
        found |= after == outcome;
        if (listed == NULL) return false;
        agrees = strcmp(text_at(listed, "move"), plain_spell(game, moves[i]).text) == 0 &&
                 strcmp(text_at(listed, "winner"), outcome_names[after]) == 0;
    }
    return agrees && listed == NULL && strcmp(text_at(proof, "best_move"), best.text) == 0 &&
           strcmp(text_at(prove_best(setup, method, false), "best_move"), best.text) == 0;
}

static void expect_minimax(plain_game game) {
    plain_forget();
    if (!agrees_with_minimax(&game, EK_PROOF_SEARCH) || !agrees_with_minimax(&game, EK_PROOF_AUTO))
        cr_assert_fail("%s", describe(plain_rules(&game)));
    tidy_up();
}

Test(search, agrees_with_minimax_on_every_small_board) {
    static const int most_cells[] = {0, 16, 12, 9, 8, 6, 4, 4, 4}; /* by colours */
    for (int variant = 0; variant < 8 * 8; variant++) {
        rules given = {
            .colours = 1 + variant / 8, .no_borders = variant & 4, .full_board = full_board_rules[variant % 4]};
        int cells = most_cells[given.colours] - (given.no_borders && given.colours >= 3);
        for (given.width = 1; given.width <= cells; given.width++) {
            for (given.height = 1; given.width * given.height <= cells; given.height++)
                expect_minimax(plain_new(given));
        }
    }
}

Test(search, agrees_with_minimax_after_random_openings) {
    ek_random random = ek_random_stream(1, EK_STREAM_DICE, 0);
    for (int round = 0; round < 400; round++) {
        int largest = round % 10 == 0 ? 9 : 3;
        plain_game game = plain_new((rules){3 + (int)ek_random_below(&random, (uint64_t)largest),
                                            2 + (int)ek_random_below(&random, (uint64_t)largest), 2 + round % 3,
                                            round % 7 == 0, .full_board = full_board_rules[round / 3 % 4]});
        plain_play_down_to(&game, 12 - game.rules.colours, &random);
        expect_minimax(game);
    }
}

Test(search, the_full_board_rule_alone_decides_the_reference_boards) {
    const int boards[][2] = {{2, 2}, {3, 2}, {4, 2}, {5, 2}, {3, 3}, {4, 3}, {5, 3}, {4, 4}};
    const char *const winners[] = {"second", "first", "draw"};
    for (size_t i = 0; i < EK_COUNT(boards); i++) {
        for (size_t rule = 0; rule < EK_COUNT(winners); rule++) {
            rules given = {boards[i][0], boards[i][1], .full_board = full_board_rules[rule]};
            cr_expect_str_eq(winner(given, EK_PROOF_SEARCH), winners[rule], "%s", describe(given));
        }
    }
}

Test(search, on_3x3_only_the_centre_holds_for_the_first_player) {
    const ek_value *proof = prove_best(open_rules((rules){3, 3, .full_board = "second_loses"}), EK_PROOF_AUTO, true);
    cr_expect_str_eq(text_at(proof, "proof"), "search");
    cr_expect_str_eq(text_at(proof, "best_move"), "b2 red");
    cr_expect_eq(ek_get(proof, "moves")->count, 24);
    EK_EACH (move, ek_get(proof, "moves"))
        cr_expect_str_eq(text_at(move, "winner"), strncmp(text_at(move, "move"), "b2", 2) == 0 ? "first" : "second");
}

Test(search, on_1x1_the_first_player_has_no_move) {
    cr_expect_str_eq(winner((rules){1, 1, .full_board = "second_loses"}, EK_PROOF_AUTO), "second");
}

Test(search, a_mirror_settles_the_largest_board_without_a_search) {
    budget.limits.nodes = 0;
    const ek_value *proof = prove_best(open_rules((rules){.width = 100, .height = 100}), EK_PROOF_AUTO, true);
    cr_expect_str_eq(text_at(proof, "winner"), "second");
    cr_expect_str_eq(text_at(proof, "proof"), "symmetry");
    cr_expect_str_eq(text_at(proof, "best_move"), "a1 blue");
    cr_expect_eq(ek_get(proof, "moves")->count, 4 * 100 * 100 - 400);
}

Test(search, the_best_move_after_one_opening_move_is_its_mirror_image) {
    cr_expect_str_eq(text_at(prove_best(open_rules((rules){.opening = "e4 red"}), EK_PROOF_AUTO, false), "best_move"),
                     "d5 green");
}

Test(search, with_five_colours_the_board_always_fills) {
    cr_expect_str_eq(winner((rules){99, 99, 5, .full_board = "draw"}, EK_PROOF_AUTO), "draw");
}

Test(search, a_symmetry_proof_that_does_not_exist_is_an_error) {
    cr_expect_null(prove_best(open_rules((rules){.width = 3, .height = 3}), EK_PROOF_SYMMETRY, false));
    cr_expect_eq(error.code, EK_NOT_APPLICABLE);
}

Test(search, past_its_nodes_it_fails_rather_than_guess) {
    budget.limits.nodes = 5000;
    cr_expect_null(prove_best(open_rules((rules){.width = 4, .height = 4}), EK_PROOF_SEARCH, false));
    cr_expect_eq(error.code, EK_BEYOND_LIMIT);
    cr_expect_not_null(strstr(error.detail, "5,000 nodes"), "%s", error.detail);
}

Test(search, a_hopeless_board_is_refused_without_using_the_nodes) {
    budget.limits = ek_job_limits;
    cr_expect_null(prove_best(open_rules((rules){.width = 7, .height = 7}), EK_PROOF_AUTO, false));
    cr_expect_not_null(strstr(error.detail, "far past its limit"), "%s", error.detail);
    cr_expect_null(prove_best(open_rules((rules){.width = 99, .height = 99}), EK_PROOF_AUTO, false));
    cr_expect_eq(error.code, EK_BEYOND_LIMIT);
}

Test(search, can_be_cancelled) {
    const ek_setup *setup = open_rules((rules){.width = 5, .height = 5});
    atomic_bool cancelled = true;
    budget.cancelled = &cancelled;
    cr_expect_null(prove_best(setup, EK_PROOF_SEARCH, false));
    cr_expect_eq(error.code, EK_CANCELLED);
}

Test(search, stays_within_a_small_table_and_gives_the_memory_back) {
    ek_memory memory = {.capacity = (size_t)40 * 1024};
    budget.memory = &memory;
    budget.limits.solve_bytes = memory.capacity;
    cr_expect_str_eq(winner((rules){6, 3, .full_board = "draw"}, EK_PROOF_SEARCH), "draw");
    cr_expect_eq(memory.used, 0);
}

static const char *known_winner(rules given) {
    const ek_setup *setup = open_rules(given);
    const ek_proof *forced, *again;
    cr_assert(ek_find_forced_win(setup, false, &arena, &forced, &budget, &error));
    cr_assert(ek_find_forced_win(setup, false, &arena, &again, &budget, &error));
    cr_expect(forced == NULL ? again == NULL : again->outcome == forced->outcome);
    return forced != NULL ? outcome_names[forced->outcome] : "unknown";
}

Test(search, a_result_is_at_hand_by_symmetry_or_on_a_small_board) {
    cr_expect_str_eq(known_winner((rules){0}), "second");
    cr_expect_str_eq(known_winner((rules){5, 3, .full_board = "second_loses"}), "first");
    cr_expect_str_eq(known_winner((rules){.full_board = "draw"}), "unknown");
}

static bool proves(rules given, const char *first, const char *second) {
    const ek_setup *setup = open_rules(given);
    return ek_is_provable(setup, lineup_of(setup, first, second));
}

Test(search, a_forced_win_is_certain_against_any_opponent) {
    cr_expect(proves((rules){0}, "random", "best"));
    cr_expect(proves((rules){0}, "random", "mirror"));
    cr_expect(proves((rules){9, 9, .colours = 5}, "worst", "random"));
    cr_expect(proves((rules){.width = 3, .height = 3}, "worst", "best"));
    cr_expect_not(proves((rules){.width = 3, .height = 3}, "best", "random"));
    cr_expect_not(proves((rules){0}, "random", "best:90"));
}
