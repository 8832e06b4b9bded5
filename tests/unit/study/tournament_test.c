#include <string.h>

#include "ask.h"
#include "study/tasks/tournament/matrix_game.h"

TestSuite(tournament, .timeout = 300, .fini = forget_replies);

/* Rock always beats scissors, and each other winner wins three games in four. */
#define HANDS                                                                                                          \
    "'script': 'sides = {`a`, `b`} local beats = {rock = `scissors`, scissors = `paper`, paper = `rock`} "             \
    "function setup() return {} end function turn() local all = {`rock`, `paper`, `scissors`} "                        \
    "local a, b = choose(`a`, all), choose(`b`, all) if a == b then return `draw` end "                                \
    "local top = beats[a] == b and 1 or 2 local sure = (top == 1 and a or b) == `rock` "                               \
    "return sides[(sure or roll(4) > 1) and top or 3 - top] end strategies = {} "                                      \
    "for name in pairs(beats) do strategies[name] = function() return name end end'"

Test(tournament, finds_a_circle_and_its_mix) {
    const ek_value *reply = ask(EK_TASK_TOURNAMENT, "{" HANDS ", 'strategies': ['rock', 'paper', 'scissors']}");
    cr_expect_str_eq(text_at(reply, "method"), "exact");
    cr_expect_float_eq(number_at(reply, "matrix/paper/rock/mean"), 0.75, 1e-9);
    cr_expect_float_eq(number_at(reply, "matrix/rock/rock/mean"), 0.5, 1e-9);
    cr_expect_eq(at(reply, "dominant")->kind, EK_NULL);
    cr_expect_str_eq(json_of(at(reply, "circles/0/1")), "\"scissors\"");
    cr_expect_str_eq(text_at(reply, "ranking/0"), "rock");
    cr_expect_float_eq(number_at(reply, "mix/paper"), 0.5, 1e-9);
    cr_expect_float_eq(number_at(reply, "mix/rock"), 0.25, 1e-9);
}

Test(tournament, counts_wins_where_best_plays_for_a_measure) {
    const char *game = "'script': 'sides = {`a`, `b`} function setup() return {} end function turn() "
                       "local lead = choose(`a`, {0, 9}) - choose(`b`, {0, 9}) "
                       "return lead > 0 and `a` or lead < 0 and `b` or `draw`, {lead = lead} end', 'maximise': 'lead'";
    const ek_value *exact = ask(EK_TASK_TOURNAMENT, "{%s}", game);
    cr_expect_float_eq(number_at(exact, "matrix/best/random/mean"), 0.75, 1e-9);
    cr_expect_float_eq(number_at(exact, "matrix/random/best/mean"), 0.25, 1e-9);
    const ek_value *played = ask(EK_TASK_TOURNAMENT, "{%s, 'method': 'simulation', 'games': 1000, 'seed': 1}", game);
    cr_expect_float_eq(number_at(played, "matrix/random/best/mean"), 0.25, 0.05);
}

Test(tournament, by_default_the_strongest_player_joins_and_dominates) {
    const ek_value *reply = ask(EK_TASK_TOURNAMENT, "{'game': 'pig', 'goal': 25}");
    cr_expect_eq(count_at(reply, "ranking"), 3);
    cr_expect_str_eq(text_at(reply, "ranking/0"), "best");
    cr_expect_gt(number_at(reply, "matrix/best/random/mean"), 0.5);
    cr_expect_float_eq(number_at(reply, "matrix/best/random/mean") + number_at(reply, "matrix/random/best/mean"), 1,
                       1e-9);
}

/* The highest number wins, and equals share. Against two random sides, `high` wins (1/3 + 1/2 + 1/2 + 1) / 4. */
Test(tournament, with_three_sides_one_plays_a_table_of_the_other) {
    const char *game = "'script': 'sides = {`a`, `b`, `c`} function setup() return {} end function turn() "
                       "local top = {} for _, side in ipairs(sides) do if choose(side, {1, 2}) == 2 then "
                       "top[#top + 1] = side end end return #top > 0 and top or `draw` end "
                       "strategies = {high = function() return 2 end}', 'strategies': ['random', 'high']";
    const ek_value *exact = ask(EK_TASK_TOURNAMENT, "{%s}", game);
    cr_expect_float_eq(number_at(exact, "matrix/high/random/mean"), 7.0 / 12, 1e-9);
    cr_expect_float_eq(number_at(exact, "matrix/random/high/mean"), 1.0 / 6, 1e-9);
    cr_expect_str_eq(text_at(exact, "dominant"), "high");
    cr_expect_null(at(exact, "mix"));
    const ek_value *played = ask(EK_TASK_TOURNAMENT, "{%s, 'method': 'simulation', 'games': 1000, 'seed': 1}", game);
    cr_expect(number_at(played, "matrix/high/random/interval/0") < 7.0 / 12 &&
              7.0 / 12 < number_at(played, "matrix/high/random/interval/1"));
}

Test(tournament, says_how_games_that_never_end_are_counted) {
    const ek_value *reply = ask(EK_TASK_TOURNAMENT, "{'script': 'sides = {`a`, `b`} function setup() return {} end "
                                                    "function turn(s) s.n = choose(`a`, {0, 1}) end'}");
    cr_expect_str_eq(
        text_at(reply, "warnings/0/detail"),
        "In one trial 100% of games can never end. Each counts as a game that nobody wins. Give the game a "
        "rule that ends them, such as a draw.");
}

Test(tournament, refuses_what_cannot_be_one) {
    expect_problem(try_to_ask(EK_TASK_TOURNAMENT, "{'game': 'shut-the-box'}"), 422, "game", "one side");
    expect_problem(try_to_ask(EK_TASK_TOURNAMENT, "{'game': 'pig', 'strategies': ['best', 'best:100']}"), 400,
                   "strategies", "twice");
}

Test(tournament, no_strategy_beats_the_mix_of_a_random_matrix) {
    ek_random random = ek_random_stream(1, EK_STREAM_DICE, 0);
    for (size_t size = 2; size <= EK_MOST_MATRIX_ROWS; size++) {
        double payoffs[EK_MOST_MATRIX_ROWS * EK_MOST_MATRIX_ROWS], mix[EK_MOST_MATRIX_ROWS];
        for (size_t a = 0; a < size; a++) {
            for (size_t b = 0; b <= a; b++) {
                payoffs[a * size + b] = a == b ? 0.5 : (double)ek_random_below(&random, 5) / 4;
                payoffs[b * size + a] = 1 - payoffs[a * size + b];
            }
        }
        ek_solve_matrix_game(payoffs, size, mix);
        for (size_t b = 0; b < size; b++) {
            double share = 0;
            for (size_t a = 0; a < size; a++) share += mix[a] * payoffs[a * size + b];
            cr_expect_geq(share, 0.5 - 1e-9, "size %zu", size);
        }
    }
}
