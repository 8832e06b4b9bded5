/* Published values, and values that are easily worked out. */
#include <string.h>

#include "fixture.h"

TestSuite(known, .timeout = 120, .fini = forget_answer);

static int64_t situations_of(const answer *found) {
    return ek_integer(ek_get(ek_get(found->report, "equilibrium"), "situations"), 0);
}

Test(known, kuhn_poker_costs_the_first_side_an_eighteenth_of_a_chip) {
    problem kuhn = {.path = BUNDLED("kuhn-poker"), .maximise = "chips", .precision = 1e-12};
    expect_value(kuhn, -1.0 / 18);
    const answer *found = solve(kuhn);
    cr_expect_str_eq(found->method, "equilibrium");
    cr_expect_eq(situations_of(found), 12);
    expect_play_agrees(found, 4000);
}

Test(known, leduc_poker) {
    expect_value((problem){.path = TEST_GAME("leduc"), .maximise = "chips"}, -0.085606424);
    const answer *found = solve((problem){.path = TEST_GAME("leduc"), .maximise = "chips", .precision = 0.05});
    cr_expect_eq(situations_of(found), 936);
    expect_play_agrees(found, 3000);
}

/* Too large for the simplex method. 1/16 is the simple fraction within the interval, not a published value. */
Test(known, liars_dice_with_four_faces) {
    expect_value((problem){.path = BUNDLED("liars-dice"), .rule = "faces", .setting = 4, .precision = 1e-6}, 1.0 / 16);
}

Test(known, sealed_bids_with_equal_purses_are_fair) {
    expect_value((problem){.path = BUNDLED("sealed-bids"), .rule = "coins", .setting = 2, .precision = 1e-10}, 0);
}

Test(known, minimising_and_worst_each_reverse_the_aims) {
    /* Either wants to lose chips, so the first bets and the second folds, or the like; the two orders must agree. */
    const answer *found = solve((problem){.path = BUNDLED("kuhn-poker"), .minimise = "chips", .precision = 1e-10});
    double value = found->low;
    cr_expect_float_neq(value, -1.0 / 18, 0.01);
    expect_value((problem){.path = BUNDLED("kuhn-poker"), .maximise = "chips", .strategies = {"worst", "worst"}},
                 value);
    expect_value((problem){.path = BUNDLED("kuhn-poker"), .minimise = "chips", .strategies = {"worst", "worst"}},
                 -1.0 / 18);
}

/* The best responses to uniform play, whose sum is Kuhn poker's well-known NashConv of 11/12. */
Test(known, best_responses_to_random_play_in_kuhn_poker) {
    problem kuhn = {.path = BUNDLED("kuhn-poker"), .maximise = "chips", .strategies = {"best", "random"}};
    cr_expect_float_eq(mean_of(solve(kuhn), "chips"), 0.5, 1e-12);
    kuhn.strategies[0] = "random";
    kuhn.strategies[1] = "best";
    const answer *found = solve(kuhn);
    cr_expect_float_eq(mean_of(found, "chips"), -5.0 / 12, 1e-12);
    cr_expect_null(ek_get(found->report, "equilibrium"));
    cr_expect_leq(found->figures.error_bound, EK_EXACT_BOUND);
}

/* It folds all but the top card, so a bluff with the lowest always pays, and with the middle card a check is better. */
Test(known, an_honest_kuhn_player_loses_a_third_of_a_chip) {
    problem kuhn = {.path = BUNDLED("kuhn-poker"), .maximise = "chips", .strategies = {"honest", "best"}};
    cr_expect_float_eq(mean_of(solve(kuhn), "chips"), -1.0 / 3, 1e-12);
}

static const char higher_or_lower[] =
    "sides = {'guesser', 'house'}\n"
    "function setup() local deck = shuffle({1, 2, 3, 4, 5, 6}) return {up = table.remove(deck), deck = deck} end\n"
    "function view(s) return {up = s.up} end\n"
    "function turn(s)\n"
    "  local higher, card = choose('guesser', {true, false}), table.remove(s.deck)\n"
    "  if (card > s.up) ~= higher then return 'house' end\n"
    "  s.up = card\n"
    "  if #s.deck == 2 then return 'guesser' end\n"
    "end\n";

Test(known, a_shuffled_deck_gives_nothing_away) {
    expect_value((problem){.source = higher_or_lower, .precision = 1e-9}, 0);
}

#define ODD_ONE_OUT(choosers)                                                                                          \
    "sides = {'a', 'b', 'c'} function setup() return {} end function view() return {} end\n"                           \
    "strategies = {loaded = function(_, options) return options[spin{3, 1}] end}\n"                                    \
    "function turn()\n"                                                                                                \
    "  local x = {}\n"                                                                                                 \
    "  for i, side in ipairs(sides) do x[i] = (" choosers ") and choose(side, {1, 2}) or spin{3, 1} end\n"             \
    "  return x[1] == x[2] and (x[2] == x[3] and 'draw' or 'c') or x[1] == x[3] and 'b' or 'a'\n"                      \
    "end\n"

Test(known, one_of_three_sides_makes_the_most_or_the_least_of_the_others) {
    problem odd = {.source = ODD_ONE_OUT("true"), .strategies = {"loaded", "best", "loaded"}};
    cr_expect_float_eq(solve(odd)->figures.outcomes[1], 9.0 / 16, 1e-12);
    expect_play_agrees(solve(odd), 1000);
    odd.strategies[1] = "worst";
    cr_expect_float_eq(solve(odd)->figures.outcomes[1], 1.0 / 16, 1e-12);
}

Test(known, all_of_three_sides_may_play_best_if_only_one_has_choices) {
    const answer *found = solve((problem){.source = ODD_ONE_OUT("i == 3")});
    cr_expect_float_eq(found->figures.outcomes[2], 9.0 / 16, 1e-12);
    expect_play_agrees(found, 1000);
    expect_refusal((problem){.source = ODD_ONE_OUT("i > 1")}, EK_BAD_REQUEST, "both \"b\" and \"c\"");
}

Test(known, handfuls_and_counters_are_explored) {
    const char *source = "sides = {'a'} function setup() return {cup = dice(2, 6), left = 2} end\n"
                         "function view(s) return s.cup[1] end\n"
                         "function turn(s)\n"
                         "  count('points', choose('a', {true, false}) and s.cup[1] or dice_sum(2, 3))\n"
                         "  count('rounds')\n"
                         "  s.left = s.left - 1 if s.left == 0 then return 'a' end\n"
                         "end\n";
    const answer *found = solve((problem){.source = source, .maximise = "points"});
    cr_expect_float_eq(mean_of(found, "points"), 2 * (16 * 4 + 9 * 5 + 11 * 6) / 36.0, 1e-12);
    cr_expect_float_eq(mean_of(found, "rounds"), 2, 1e-12);
    expect_play_agrees(found, 1000);
}

Test(known, games_are_grouped_as_in_any_solve) {
    const answer *found = solve((problem){
        .path = BUNDLED("kuhn-poker"), .maximise = "chips", .strategies = {"honest", "best"}, .by = "outcome"});
    cr_assert_eq(found->figures.group_count, 2);
    cr_expect_float_eq(found->figures.groups[0].share, found->figures.outcomes[0], 1e-12);
}
