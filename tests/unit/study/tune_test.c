#include <math.h>

#include "ask.h"
#include "scripts.h"

TestSuite(tune, .timeout = 300, .fini = forget_replies);

Test(tune, the_race_is_made_fair_by_one_change) {
    const ek_value *reply = ask(EK_TASK_TUNE, "{}");
    cr_expect_str_eq(text_at(reply, "baseline/verdict/status"), "unfair");
    cr_expect_eq(count_at(reply, "candidates"), 5);
    bool found = false;
    EK_EACH (candidate, at(reply, "candidates")) {
        if (strcmp(text_at(candidate, "description"), "Change caught_roll from boat to nothing.") != 0) continue;
        cr_expect_float_eq(number_at(candidate, "outcomes/fish/probability"), 0.496174140, 1e-9);
        found = true;
    }
    cr_expect(found && ek_is_true(at(reply, "target_met")));
    cr_expect_eq(count_at(reply, "candidates/0/changes"), 1);
}

Test(tune, a_number_is_followed_to_the_nearest_value_that_works) {
    for (int heads = 1; heads < 100; heads += 14) {
        const ek_value *reply = ask(EK_TASK_TUNE, "{" BENT_COIN ", 'heads': %d, 'top': 50}", heads);
        double nearest = NAN;
        EK_EACH (candidate, at(reply, "candidates")) {
            if (isnan(nearest) && count_at(candidate, "changes") == 1 && at(candidate, "changes/heads") != NULL)
                nearest = number_at(candidate, "changes/heads");
        }
        cr_expect_eq(nearest, heads < 50 ? 49 : 51, "from %d: %g", heads, nearest);
    }
}

Test(tune, rows_are_ranked_by_fewest_changes_then_the_smallest_and_the_rest_by_miss) {
    const ek_value *reply =
        ask(EK_TASK_TUNE, "{" BENT_COIN ", 'heads': 40, 'bonus': 5, 'top': 9, 'variants': [{'heads': "
                          "10}, {'heads': 44, 'bonus': 6}, {'heads': 46}, {'heads': 42}, {'heads': 44}]}");
    const char *order[] = {"{\"heads\":44}", "{\"heads\":46}", "{\"heads\":44,\"bonus\":6}", "{\"heads\":42}",
                           "{\"heads\":10}"};
    cr_assert_eq(count_at(reply, "candidates"), 5);
    for (size_t i = 0; i < 5; i++)
        cr_expect_str_eq(json_of(ek_get(ek_at(at(reply, "candidates"), i), "changes")), order[i]);
}

Test(tune, rows_that_miss_a_requirement_are_left_out) {
    const ek_value *reply = ask(EK_TASK_TUNE, "{'require': {'turns.mean': {'min': 30}}}");
    cr_expect_str_eq(text_at(reply, "candidates/0/target/status"), "met");
    EK_EACH (candidate, at(reply, "candidates")) cr_expect_geq(number_at(candidate, "measures/turns/mean"), 30);
}

Test(tune, when_nothing_meets_the_target_it_says_so_and_gives_the_nearest) {
    const ek_value *reply = ask(EK_TASK_TUNE, "{'vary': {'board_length': [11, 13]}}");
    cr_expect_not(ek_is_true(at(reply, "target_met")));
    cr_expect_str_eq(text_at(reply, "summary"),
                     "None of the 2 rule sets tried gives a fair game. The nearest is to change "
                     "board_length from 11 to 13, which is off by 18.4 points.");
}

Test(tune, simulated_finalists_are_measured_again_on_a_fresh_seed) {
    const ek_value *reply =
        ask(EK_TASK_TUNE, "{'method': 'simulation', 'games': 3000, 'seed': 5, 'vary': {'fish_start': '5..8'}}");
    EK_EACH (candidate, at(reply, "candidates")) cr_expect_neq(number_at(candidate, "seed"), 5);
    const ek_value *again =
        ask(EK_TASK_SIMULATE, "{'games': 3000, 'seed': %.0f, 'fish_start': %.0f}",
            number_at(reply, "candidates/0/seed"), number_at(reply, "candidates/0/changes/fish_start"));
    expect_same(at(reply, "candidates/0/outcomes"), at(again, "outcomes"));
}

Test(tune, rules_with_a_forced_win_are_never_called_fair) {
    const ek_value *reply = ask(EK_TASK_TUNE, "{'game': 'five-colours', 'games': 20000, 'tolerance': 0.1, 'seed': 1, "
                                              "'vary': {'width': [8, 10], 'full_board': ['first_loses', 'draw']}}");
    cr_expect_str_eq(text_at(reply, "baseline/verdict/status"), "unfair");
    cr_assert_eq(count_at(reply, "candidates"), 4);
    EK_EACH (candidate, at(reply, "candidates")) {
        bool repaired = strcmp(text_at(candidate, "changes/full_board"), "draw") == 0;
        cr_expect_str_eq(text_at(candidate, "verdict/status"), repaired ? "fair" : "unfair");
        cr_expect_str_eq(text_at(candidate, "target/status"), repaired ? "met" : "missed");
    }
}

Test(tune, a_co_operative_game_is_aimed_at_a_win_rate_for_a_player_who_slips) {
    const char *side = ek_first(at(ask(EK_TASK_SOLVE, "{'game': 'first-orchard'}"), "outcomes"))->name;
    const ek_value *reply = ask(EK_TASK_TUNE,
                                "{'game': 'first-orchard', 'strategy': 'best:90', 'tolerance': 0.03, "
                                "'target': {'outcome': '%s', 'probability': 0.75}}",
                                side);
    cr_expect(ek_is_true(at(reply, "target_met")));
    cr_expect_float_eq(number_at(ek_get(at(reply, "candidates/0/outcomes"), side), "probability"), 0.75, 0.03);
    expect_says(text_at(reply, "candidates/0/verdict/summary"), "best:90 play");
}

Test(tune, a_game_that_nobody_wins_is_not_offered_as_fair) {
    const ek_value *reply = ask(EK_TASK_TUNE, "{'game': 'five-colours', 'width': 2, 'height': 2, 'colours': 6, "
                                              "'vary': {'full_board': ['second_loses', 'draw']}}");
    cr_expect_not(ek_is_true(at(reply, "target_met")));
    expect_says(text_at(reply, "summary"), "to draw, but then most games have no winner");
}

Test(tune, rows_that_cannot_be_measured_are_not_passed_over_in_silence) {
    const ek_value *reply = ask(EK_TASK_TUNE, "{'vary': {'fishers': [3, 6, 7]}}");
    cr_expect(number_at(reply, "tried") == 1 && number_at(reply, "skipped/count") == 2);
    expect_says(text_at(reply, "summary"), "2 of the rule sets could not be measured");
    expect_problem(try_to_ask(EK_TASK_TUNE, "{'vary': {'fishers': [6, 7]}}"), 400, "rules.fishers", "6");
}

Test(tune, an_undecided_check_is_not_called_met) {
    const ek_value *reply =
        ask(EK_TASK_TUNE, "{'method': 'simulation', 'seed': 1, 'vary': {'caught_roll': ['nothing']}, "
                          "'require': {'fish.probability': {'min': 0.4962}}}");
    expect_says(text_at(reply, "summary"), "too close to call");
}

Test(tune, a_slow_row_that_clearly_misses_stops_early_unless_games_are_given) {
    const char *request =
        "{'script': 'rules = {n = 5} sides = {`a`, `b`} function setup() return {} end function turn() "
        "return roll(1000000000) <= rules.n * 100000000 and `a` or `b` end', 'vary': {'n': [5, 7]}, 'seed': 1%s}";
    const ek_value *reply = ask(EK_TASK_TUNE, request, "");
    cr_expect_eq(number_at(reply, "candidates/0/games"), 100000);
    cr_expect_lt(number_at(reply, "candidates/1/games"), 6000);
    cr_expect_eq(number_at(ask(EK_TASK_TUNE, request, ", 'games': 9000"), "candidates/1/games"), 9000);
}
