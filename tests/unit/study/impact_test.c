/* Games whose options have a worth that can be worked out by hand. */
#include <math.h>
#include <string.h>

#include "ask.h"

TestSuite(impact, .timeout = 300, .fini = forget_replies);

/* Each side picks a weapon, and the first wins with the chance 50% + 5% for each point by which its own is stronger. */
#define DUEL                                                                                                           \
    "'script': 'rules = {sword = 4} sides = {`a`, `b`} function setup() return {} end "                                \
    "local power = {sword = rules.sword, axe = 2, club = 2, twig = 0} "                                                \
    "function turn(s) local all = {`sword`, `axe`, `club`, `twig`} "                                                   \
    "s.a = power[choose(`a`, all, `arm`)] s.b = power[choose(`b`, all, `arm`)] "                                       \
    "return roll(20) <= 10 + s.a - s.b and `a` or `b` end "                                                            \
    "strategies = {keen = function() return `sword` end}'"

/* A lot makes one side the leader, who wins 90% whatever it does. Only the leader is offered the crown. */
#define CROWN                                                                                                          \
    "'script': 'sides = {`a`, `b`} function setup() return {leader = roll(2)} end "                                    \
    "function turn(s) choose(sides[s.leader], {`crown`, `pass`}) "                                                     \
    "return sides[roll(10) <= 9 and s.leader or 3 - s.leader] end'"

static const ek_value *option_named(const ek_value *reply, const char *name) {
    EK_EACH (option, at(reply, "options"))
        if (strcmp(text_at(option, "name"), name) == 0) return option;
    cr_assert_fail("no option %s in %s", name, json_of(reply));
    return NULL;
}

static void expect_exact(const ek_value *option, const char *figure, double value) {
    const ek_value *found = at(option, figure);
    cr_expect_float_eq(number_at(found, "mean"), value, 1e-9, "%s of %s", figure, json_of(option));
    cr_expect_eq(number_at(found, "interval/0"), number_at(found, "interval/1"));
}

Test(impact, a_small_game_is_solved_under_best) {
    const ek_value *reply = ask(EK_TASK_IMPACT, "{" DUEL "}"), *sword = at(reply, "options/0");
    cr_expect_str_eq(text_at(reply, "method"), "exact");
    cr_expect_str_eq(text_at(sword, "name"), "sword");
    cr_expect_str_eq(text_at(sword, "verdict"), "essential");
    expect_exact(sword, "ban_cost", 0.1);
    expect_exact(sword, "force_cost", 0);
    expect_exact(sword, "offered", 1);
    expect_exact(sword, "taken", 1);
    expect_exact(sword, "wins_when_taken", 0.5);
    expect_exact(option_named(reply, "twig"), "force_cost", 0.2);
    cr_expect_str_eq(text_at(option_named(reply, "twig"), "verdict"), "never_worth_taking");
    expect_says(text_at(reply, "summary"), "cannot do without \"sword\"");
}

Test(impact, of_two_options_that_do_the_same_neither_has_a_cost) {
    const ek_value *reply = ask(EK_TASK_IMPACT, "{" DUEL ", 'sword': 1}");
    for (const char *const *name = (const char *const[]){"axe", "club", NULL}; *name != NULL; name++) {
        expect_exact(option_named(reply, *name), "ban_cost", 0);
        cr_expect_str_eq(text_at(option_named(reply, *name), "verdict"), "ordinary");
    }
}

Test(impact, an_option_that_only_leaders_get_only_looks_strong) {
    const ek_value *reply = ask(EK_TASK_IMPACT, "{" CROWN "}"), *crown = option_named(reply, "crown");
    expect_exact(crown, "offered", 0.5);
    expect_exact(crown, "wins_when_taken", 0.9);
    expect_exact(crown, "ban_cost", 0);
    expect_says(text_at(reply, "summary"), "\"crown\" only looks strong");
}

/* Without the sword a random side has 4/3 where it had 2, which is 1/30 of the wins. */
Test(impact, simulated_intervals_cover_the_exact_costs) {
    const ek_value *exact = ask(EK_TASK_IMPACT, "{" DUEL ", 'strategy': 'random'}");
    expect_exact(option_named(exact, "sword"), "ban_cost", 1.0 / 30);
    int misses = 0;
    for (int seed = 1; seed <= 10; seed++) {
        const ek_value *played = ask(
            EK_TASK_IMPACT, "{" DUEL ", 'strategy': 'random', 'method': 'simulation', 'games': 280, 'seed': %d}", seed);
        EK_EACH (option, at(played, "options")) {
            double truth = number_at(option_named(exact, text_at(option, "name")), "ban_cost/mean");
            double low = number_at(option, "ban_cost/interval/0"), high = number_at(option, "ban_cost/interval/1");
            misses += truth < low || truth > high;
            cr_expect(low < high && high - low < 0.11, "with dice of their own, rivals would leave 0.11: %g",
                      high - low);
        }
    }
    cr_expect_leq(misses, 2);
}

Test(impact, varying_a_rule_shows_where_an_option_stops_being_a_must) {
    const ek_value *reply =
        ask(EK_TASK_IMPACT, "{" DUEL ", 'options': ['arm:sword'], 'vary': {'sword': [5, 4, 2, 1]}}");
    cr_expect_eq(count_at(reply, "rows"), 4);
    cr_expect_eq(count_at(reply, "rows/0/options"), 1);
    expect_exact(at(reply, "rows/0/options/0"), "ban_cost", 0.15);
    expect_says(text_at(reply, "summary"), "stops being a must at sword = 2");
}

Test(impact, costs_are_in_the_measure_that_is_played_for) {
    const ek_value *reply =
        ask(EK_TASK_IMPACT, "{'script': 'sides = {`a`} function setup() return {} end function turn() "
                            "return `a`, {time = choose(`a`, {3, 10})} end', 'minimise': 'time'}");
    expect_exact(option_named(reply, "3"), "ban_cost", 7);
    expect_exact(option_named(reply, "10"), "force_cost", 7);
}

Test(impact, of_too_many_options_it_takes_the_most_used_and_says_so) {
    const ek_value *reply =
        ask(EK_TASK_IMPACT, "{'script': 'sides = {`a`} local all = {} for i = 1, 50 do all[i] = i end "
                            "function setup() return {} end function turn() "
                            "return choose(`a`, all) == 50 and `a` or `draw` end'}");
    cr_expect_str_eq(text_at(reply, "options/0/name"), "50");
    cr_expect_eq(number_at(reply, "options_left_out"), 10);
    expect_says(text_at(reply, "summary"), "40 most used of 50");
}

Test(impact, an_unknown_tag_or_option_is_refused_with_the_nearest) {
    expect_problem(try_to_ask(EK_TASK_IMPACT, "{" DUEL ", 'tag': 'arms'}"), 400, "tag", "\"arm\"");
    expect_problem(try_to_ask(EK_TASK_IMPACT, "{" DUEL ", 'options': ['swrod']}"), 400, "options", "\"sword\"");
}

TestSuite(ban, .timeout = 300, .fini = forget_replies);

Test(ban, every_strategy_plays_without_the_option) {
    const char *const strategies[] = {"best", "mcts:200", "random", "keen"};
    const double chances[] = {0.4, 0.4, 0.5 + (4.0 / 3 - 4) / 20, 0.5 + (4.0 / 3 - 4) / 20};
    for (size_t i = 0; i < EK_COUNT(strategies); i++) {
        const ek_value *reply =
            ask(i == 1 ? EK_TASK_REPLAY : EK_TASK_SOLVE,
                "{" DUEL ", 'ban': {'a': ['sword']}, 'seed': 1, 'strategy': {'a': '%s', 'b': 'keen'}}", strategies[i]);
        if (i == 1) cr_expect_lt(number_at(reply, "moves/0/state/a"), 4);
        if (i != 1)
            cr_expect_float_eq(number_at(reply, "outcomes/a/probability"), chances[i], 1e-9, "%s", strategies[i]);
        if (i == 3) cr_expect_float_eq(number_at(reply, "measures/overruled_picks/mean"), 1, 1e-9);
    }
}

Test(ban, gives_way_where_nothing_else_is_left) {
    const ek_value *reply =
        ask(EK_TASK_SOLVE, "{" DUEL ", 'strategy': 'best', 'ban': {'a': ['sword', 'axe', 'club', 'twig']}}");
    cr_expect_float_eq(number_at(reply, "outcomes/a/probability"), 0.5, 1e-9);
}

Test(ban, one_that_matches_nothing_is_warned_of_with_the_nearest_name) {
    const ek_value *reply = ask(EK_TASK_SOLVE, "{" DUEL ", 'ban': {'a': ['arm:swrod', 'arm:twig']}}");
    cr_expect_eq(count_at(reply, "warnings"), 1);
    cr_expect_str_eq(text_at(reply, "warnings/0/code"), "ban-unused");
    expect_says(text_at(reply, "warnings/0/detail"), "\"arm:sword\"");
}
