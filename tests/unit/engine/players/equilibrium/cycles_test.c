/* Long and cyclic games, which are solved from one open state to the next. */
#include <math.h>

#include "fixture.h"

TestSuite(cycles, .timeout = 120, .fini = forget_answer);

/* `a` and `b` are the two sides' simultaneous picks from 1 to n. */
#define GAME(state, n, turn)                                                                                           \
    "sides = {'a', 'b'} function setup() return " state " end function view(s) return s end\n"                         \
    "local options = {} for i = 1, " #n " do options[i] = i end\n"                                                     \
    "function turn(s) local a, b = choose('a', options), choose('b', options)\n" turn " end\n"

Test(cycles, rock_paper_scissors_with_replays_lasts_a_turn_and_a_half) {
    problem game = {.source = GAME("{}", 3, "if a ~= b then return (a - b) % 3 == 1 and 'a' or 'b' end"),
                    .precision = 1e-8};
    expect_value(game, 0);
    cr_expect_float_eq(mean_of(solve(game), "turns"), 1.5, 1e-6);
    expect_play_agrees(solve(game), 2000);
}

/* v is the value of {{1, -1}, {-1, v}}, so v * (3 + v) = v - 1. */
Test(cycles, a_value_that_is_only_approached) {
    expect_value((problem){.source = GAME("{}", 2, "if a ~= b then return 'b' elseif a == 1 then return 'a' end"),
                           .precision = 0.002},
                 -1);
}

/* The runner gets home unless the one snowball is thrown just then, and a side that hides for ever gets nothing. */
Test(cycles, waiting_for_ever_is_no_win) {
    expect_value(
        (problem){.source =
                      GAME("{}", 2, "if a == 2 then return b == 2 and 'b' or 'a' elseif b == 2 then return 'a' end")},
        1);
}

Test(cycles, a_side_that_can_win_at_any_time_gets_round_to_it) {
    problem game = {.source = GAME("{}", 2, "if a == 2 then return 'a' end")};
    expect_value(game, 1);
    game.strategies[1] = "random";
    cr_expect_float_eq(solve(game)->figures.outcomes[0], 1, 1e-12);
}

Test(cycles, a_side_that_would_lose_stalls) {
    problem game = {.source = GAME("{at = 1}", 2, "if b == 2 then return 'a' end s.at = roll(3)")};
    expect_value(game, 0);
    cr_expect_float_eq(solve(game)->figures.unfinished, 1, 1e-12);
}

Test(cycles, a_lone_side_takes_a_draw_rather_than_wait) {
    problem game = {.source = GAME("{}", 2, "if a == 2 then return 'draw' end"), .strategies = {"best", "random"}};
    cr_expect_float_eq(solve(game)->figures.outcomes[2], 1, 1e-12);
}

/* The win comes first and the loss later, so that iterating from 0 overrates going on, and waiting would uphold that.
 */
Test(cycles, waiting_upholds_no_false_hope) {
    problem game = {
        .source = GAME("{at = 0}", 2,
                       "if s.at == 0 then s.at = a - 1 return end\n"
                       "if s.at == 1 and roll(2) == 1 then return 'a' end\n"
                       "if s.at > 1 and roll(20) == 1 then if roll(2) == 1 then return 'b' end s.at = 0 return end\n"
                       "s.at = 2")};
    expect_value(game, 1.0 / 3);
    game.strategies[1] = "random";
    cr_expect_float_eq(edge_of(solve(game)), 1.0 / 3, 1e-9);
}

/* Matching pennies to 40 wins, with a head start of one: more than 10^23 histories, and a binomial answer. */
Test(cycles, a_long_game_is_solved_turn_by_turn) {
    double tie = 1;
    for (int i = 1; i <= 39; i++) tie *= (39.0 + i) / (4.0 * i);
    const char *source =
        GAME("{1, 0}", 2, "local w = a == b and 1 or 2 s[w] = s[w] + 1 if s[w] == 40 then return sides[w] end");
    expect_value((problem){.source = source, .precision = 1e-10}, tie);
}

Test(cycles, a_mean_is_played_for_round_a_cycle) {
    expect_value((problem){.source = GAME("{}", 3, "if a == b then return 'b' end"), .maximise = "turns"}, 3);
    expect_value(
        (problem){.source = GAME("{}", 2, "count('gold', a == b and a or 0) if roll(10) == 1 then return 'draw' end"),
                  .maximise = "gold",
                  .precision = 1e-7},
        20.0 / 3);
}

Test(cycles, a_mean_is_refused_where_a_side_can_stall) {
    expect_refusal((problem){.source = GAME("{}", 2, "if a == 2 then return 'a' end"), .maximise = "turns"},
                   EK_NOT_APPLICABLE, "ever ending");
}

/* Each hand is a guess at a hidden card, which `a` wins two times in three; between hands all is open. */
Test(cycles, hands_with_secrets_may_repeat_without_end) {
    const char *source = "sides = {'a', 'b'} function setup() return {lead = 0} end\n"
                         "function view(s, side) return {s.lead, s.card and (side == 'a' or s.card)} end\n"
                         "function turn(s)\n"
                         "  if not s.card then s.card = choose('b', {1, 2, 3}) return end\n"
                         "  s.lead, s.card = s.lead + (choose('a', {1, 2, 3}) ~= s.card and 1 or -1), nil\n"
                         "  if math.abs(s.lead) == 2 then return s.lead > 0 and 'a' or 'b' end\n"
                         "end\n";
    expect_value((problem){.source = source, .precision = 1e-7}, 0.6);
    expect_play_agrees(solve((problem){.source = source}), 1000);
}

Test(cycles, a_game_without_secrets_has_the_state_graphs_answer) {
    ek_bytes source = {0};
    ek_bytes_add_text(&source, "sides = {'a', 'b'} function setup() return {0, 0, pot = 0, p = 1} end\n"
                               "function turn(s)\n"
                               "  local face = s.pot > 0 and choose(sides[s.p], {true, false}) and 0 or roll(6)\n"
                               "  if face == 0 then s[s.p] = s[s.p] + s.pot end\n"
                               "  if face <= 1 then s.pot, s.p = 0, 3 - s.p return end\n"
                               "  s.pot = s.pot + face\n"
                               "  if s[s.p] + s.pot >= 10 then return sides[s.p] end\n"
                               "end\n");
    double exact = edge_by_state_graph(ek_bytes_text(&source));
    ek_bytes_add_text(&source, "function view(s) return s end\n");
    expect_value((problem){.source = ek_bytes_text(&source), .precision = 1e-7}, exact);
    ek_bytes_free(&source);
}

enum { STATES = 5, ENDS = 3 };

typedef struct {
    int targets[STATES][2][2][2]; /* by state, the two picks and a coin: a state, or after those an ending */
} stochastic_game;

static double value_of_2x2(double cells[2][2]) {
    double low = fmax(fmin(cells[0][0], cells[0][1]), fmin(cells[1][0], cells[1][1]));
    double high = fmin(fmax(cells[0][0], cells[1][0]), fmax(cells[0][1], cells[1][1]));
    double curve = cells[0][0] + cells[1][1] - cells[0][1] - cells[1][0];
    if (high - low < 1e-15) return low;
    return cells[0][0] - (cells[0][0] - cells[0][1]) * (cells[0][0] - cells[1][0]) / curve;
}

/* The mean result of a game that stops after a turn with the chance `stop`, by Shapley's iteration. */
static double discounted_value(const stochastic_game *game, double stop) {
    double values[STATES + ENDS] = {[STATES] = 1, [STATES + 1] = -1};
    for (int sweep = 0; sweep < 30 / stop; sweep++) {
        for (int state = 0; state < STATES; state++) {
            double cells[2][2];
            for (int cell = 0; cell < 4; cell++) {
                const int *coin = game->targets[state][cell / 2][cell % 2];
                cells[cell / 2][cell % 2] = (1 - stop) * (values[coin[0]] + values[coin[1]]) / 2;
            }
            values[state] = value_of_2x2(cells);
        }
    }
    return values[0];
}

static const char *write_game(ek_random *random, stochastic_game *game, const char *stop, ek_bytes *source) {
    source->size = 0;
    ek_bytes_add_text(source, "local targets = {");
    for (int i = 0; i < STATES * 4; i++) {
        int *coin = game->targets[i / 4][i / 2 % 2][i % 2];
        coin[0] = (int)ek_random_below(random, STATES + ENDS);
        coin[1] = ek_random_below(random, 2) ? coin[0] : (int)ek_random_below(random, STATES + ENDS);
        ek_bytes_format(source, "%d, %d, ", coin[0], coin[1]);
    }
    ek_bytes_format(source, "} local function stops() return %s end\n%s", stop,
                    GAME("{at = 0}", 2,
                         "if stops() then return 'draw' end s.at = targets[8 * s.at + 4 * a + 2 * b + roll(2) - 6]\n"
                         "return ({[5] = 'a', [6] = 'b', [7] = 'draw'})[s.at]"));
    return ek_bytes_text(source);
}

Test(cycles, random_stochastic_games_have_the_value_of_a_plain_iteration) {
    ek_random random = ek_random_stream(1, EK_STREAM_DICE, 0);
    stochastic_game game;
    ek_bytes source = {0};
    for (int i = 0; i < 60; i++) {
        const char *text = write_game(&random, &game, "spin{1, 49} == 1", &source);
        expect_value((problem){.source = text, .precision = 1e-7}, discounted_value(&game, 0.02));
    }
    ek_bytes_free(&source);
}

/* Their values are the limits of the discounted ones, which may be as far off as the square root of the discount. */
Test(cycles, random_games_that_need_not_end_are_bounded_narrowly) {
    ek_random random = ek_random_stream(3, EK_STREAM_DICE, 0);
    stochastic_game game;
    ek_bytes source = {0};
    for (int i = 0; i < 40; i++) {
        const answer *found =
            solve((problem){.source = write_game(&random, &game, "false", &source), .precision = 0.002});
        cr_expect_leq(found->high - found->low, 0.004, "%s", ek_bytes_text(&source));
        cr_expect_float_eq(found->low, discounted_value(&game, 0.001), 0.1, "%s", ek_bytes_text(&source));
    }
    ek_bytes_free(&source);
}
