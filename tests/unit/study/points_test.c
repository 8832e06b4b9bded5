/* Playing for a measure, grouping games, and stopping on time. */
#include "ask.h"
#include "scripts.h"

TestSuite(points, .timeout = 300, .fini = forget_replies);

#define ONE_TURN_OF_PIG                                                                                                \
    "'script': 'sides = {`player`} function setup() return {pot = 0} end function turn(s) "                            \
    "if s.pot >= 100 or choose(`player`, {`hold`, `roll`}) == `hold` then return `player`, {points = s.pot} end "      \
    "local die = roll(6) if die == 1 then return `player` end s.pot = s.pot + die end'"

Test(points, best_plays_for_the_mean_and_a_game_without_the_measure_counts_0) {
    const ek_value *solved = ask(EK_TASK_SOLVE, "{" ONE_TURN_OF_PIG ", 'strategy': 'best', 'maximise': 'points'}");
    cr_expect_float_eq(number_at(solved, "measures/points/mean"), 8.1418, 5e-5);
    cr_expect_leq(number_at(solved, "measures/points/error_bound"), 1e-9);
    cr_expect_null(at(solved, "warnings"));
    expect_says(text_at(solved, "summary"), "The mean of points is 8.14179.");
    expect_says(text_at(solved, "summary"), "the player plays to raise it");
    const ek_value *played =
        ask(EK_TASK_SIMULATE,
            "{" ONE_TURN_OF_PIG ", 'strategy': 'best', 'maximise': 'points', 'seed': 1, 'confidence': 0.999}");
    cr_expect(number_at(played, "measures/points/interval/0") < 8.1418 &&
              number_at(played, "measures/points/interval/1") > 8.1418);
}

Test(points, playing_for_the_win_where_ties_decide_the_points_gets_a_warning) {
    const char *request = "{'script': 'sides = {`a`} function setup() return {} end function turn() "
                          "return `a`, {points = choose(`a`, {1, 5})} end', 'strategy': 'best'}";
    cr_expect_str_eq(text_at(ask(EK_TASK_SOLVE, "%s", request), "warnings/0/code"), "tie-break");
    cr_expect_str_eq(text_at(ask(EK_TASK_SIMULATE, "%s", request), "warnings/0/code"), "tie-break");
}

Test(points, an_unknown_measure_or_a_third_side_is_refused) {
    for (ek_task task = EK_TASK_SIMULATE; task <= EK_TASK_SOLVE; task++) {
        expect_problem(try_to_ask(task, "{" ONE_TURN_OF_PIG ", 'maximise': 'pionts'}"), 400, "maximise",
                       "Did you mean \"points\"");
        expect_problem(try_to_ask(task, "{" ONE_TURN_OF_PIG ", 'by': 'pionts'}"), 400, "by", "Did you mean \"points\"");
        expect_problem(try_to_ask(task, "{'minimise': 'cought'}"), 400, "minimise", "Did you mean \"caught\"");
        expect_problem(try_to_ask(task, "{'game': 'chutes-and-ladders', 'players': 3, 'minimise': 'turns'}"), 422,
                       "minimise", "3 sides");
    }
}

Test(points, groups_add_up_to_the_whole_and_both_methods_agree) {
    const ek_value *solved = ask(EK_TASK_SOLVE, "{'by': 'Outcome'}");
    const ek_value *played = ask(EK_TASK_SIMULATE, "{'by': 'outcome', 'games': 20000, 'seed': 1, 'confidence': 0.999}");
    double turns = 0;
    for (size_t i = 0; i < 2; i++) {
        const ek_value *exact = ek_at(at(solved, "groups"), i), *seen = ek_at(at(played, "groups"), i);
        double mean = number_at(exact, "measures/turns/mean");
        expect_same(at(exact, "value"), at(seen, "value"));
        cr_expect(number_at(seen, "measures/turns/interval/0") < mean &&
                  mean < number_at(seen, "measures/turns/interval/1"));
        turns += number_at(exact, "share") * mean;
    }
    cr_expect_str_eq(text_at(solved, "groups/0/value"), "fish");
    cr_expect_float_eq(number_at(solved, "groups/0/share"), 0.405655722, 1e-9);
    cr_expect_float_eq(turns, 26.300639, 1e-6);
}

Test(points, games_without_the_measure_are_a_group_of_their_own) {
    const ek_value *sweep = ask(EK_TASK_SWEEP, "{" BENT_COIN ", 'by': 'prize', 'vary': {'heads': [30]}}");
    cr_expect_eq(count_at(sweep, "rows/0/groups"), 11);
    cr_expect_float_eq(number_at(sweep, "rows/0/groups/0/share"), 0.03, 1e-12);
    cr_expect_eq(at(sweep, "rows/0/groups/10/value")->kind, EK_NULL);
    cr_expect_eq(number_at(sweep, "rows/0/groups/10/outcomes/tails/probability"), 1);
}

Test(points, thousands_of_values_are_grouped_and_the_reply_says_how) {
    const ek_value *report =
        ask(EK_TASK_SOLVE, "{'script': 'sides = {`a`} function setup() return {} end function turn() "
                           "return `a`, {x = roll(4000)} end', 'by': 'x'}");
    cr_expect_eq(number_at(report, "group_width"), 10);
    expect_says(text_at(report, "summary"), "each group holds 10 of them");
}

Test(points, a_timed_simulation_is_repeated_by_its_games_and_seed) {
    const char *const games[] = {"'board_length': 11", "'game': 'pig'", "'game': 'craps'",
                                 "'game': 'pig', 'preset': 'short', 'strategy': 'best'"};
    for (size_t i = 0; i < EK_COUNT(games); i++) {
        const ek_value *timed = ask(EK_TASK_SIMULATE, "{%s, 'seconds': 0.05, 'seed': 7}", games[i]);
        expect_same(timed,
                    ask(EK_TASK_SIMULATE, "{%s, 'games': %.0f, 'seed': 7}", games[i], number_at(timed, "games")));
    }
    cr_expect_eq(number_at(ask(EK_TASK_SIMULATE, "{'seconds': 1000, 'games': 10}"), "games"), 10);
}

Test(points, the_figures_so_far_are_those_of_the_games_so_far) {
    ek_arena arena = {0};
    ek_study *study = open_study(EK_TASK_SIMULATE, "{'games': 1e10, 'seed': 1}");
    cr_expect_null(ek_study_preview(study, true, &arena));
    run_units(study, 5);
    ek_study_cancel(study, &(ek_error){.code = EK_CANCELLED});
    const ek_value *so_far = ek_study_preview(study, true, &arena);
    cr_expect(ek_is_true(at(so_far, "partial")));
    const ek_value *whole = ask(EK_TASK_SIMULATE, "{'games': %.0f, 'seed': 1}", number_at(so_far, "games"));
    expect_same(at(so_far, "outcomes"), at(whole, "outcomes"));
    expect_same(at(so_far, "measures"), at(whole, "measures"));
    ek_study_free(study);
    ek_arena_free(&arena);
}

Test(points, a_replay_from_one_seat_tells_nothing_of_the_other_hand) {
    const char *request =
        "{'script': 'sides = {`a`, `b`} function setup() return {a = roll(6), b = 7000 + roll(6)} end "
        "function view(s, side) return {mine = s[side]} end function turn(s) say(s.b) "
        "choose(`b`, {s.b, 0}) choose(`a`, {`x`, `y`}) return `a` end', 'seed': 1, 'seen_by': '%s'}";
    const ek_value *replay = ask(EK_TASK_REPLAY, request, "A");
    cr_expect_eq(count_at(replay, "start"), 1);
    expect_says(text_at(replay, "moves/0/text"), "a chose");
    cr_expect_null(strstr(json_of(replay), "700"));
    cr_expect_gt(number_at(ask(EK_TASK_REPLAY, request, "b"), "moves/0/state/mine"), 7000);
    expect_problem(try_to_ask(EK_TASK_REPLAY, request, "c"), 400, "seen_by", "no side");
}
