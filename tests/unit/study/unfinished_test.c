/* No verdict, target or check rests on games that were left out. */
#include "ask.h"
#include "scripts.h"

TestSuite(unfinished, .timeout = 300, .fini = forget_replies);

#define LADDERS "'game': 'chutes-and-ladders', 'seed': 1, 'games': 20000"

/* In three games of ten b wins, but only on turn 50. The rest are even, end at once, and pay 1. */
#define SLOW_WINS                                                                                                      \
    "'script': 'rules = {slow = 30} sides = {`a`, `b`} function setup() return {left = roll(100) <= rules.slow and "   \
    "50 or 1, "                                                                                                        \
    "long = false} end function turn(s) s.left = s.left - 1 if s.left > 0 then s.long = true return end "              \
    "if s.long then return `b`, {pay = 100} end return sides[roll(2)], {pay = 1} end', 'seed': 1"

static const char *status_of(const char *fields, const char *column, const char *side, double bound) {
    return text_at(ask(EK_TASK_SIMULATE, "{%s, 'require': {'%s': {'%s': %g}}}", fields, column, side, bound),
                   "checks/0/status");
}

Test(unfinished, a_long_game_does_not_pass_for_a_short_one_by_being_cut_off) {
    const ek_value *report =
        ask(EK_TASK_SIMULATE, "{" LADDERS ", 'max_turns': 60, 'require': {'turns.p90': {'max': 60}}}");
    cr_expect_str_eq(text_at(report, "checks/0/status"), "missed");
    cr_expect_eq(number_at(report, "checks/0/interval/0"), 61);
    expect_says(text_at(report, "checks/0/summary"), "that did not, it is at least 61, above the maximum of 60.");
    cr_expect_str_eq(text_at(report, "warnings/0/code"), "unfinished");
    expect_says(text_at(report, "warnings/0/detail"), "unfinished at turn 60");
}

/* Whatever a cut-off simulation decides, the exact answer without a cap must agree. */
Test(unfinished, every_decided_check_agrees_with_the_uncut_game) {
    const char *const columns[] = {"turns.mean",   "turns.median", "turns.p90",     "turns.min",     "turns.max",
                                   "turns.stddev", "pay.mean",     "pay.median",    "pay.p90",       "pay.max",
                                   "pay.min",      "pay.share",    "a.probability", "b.probability", "edge"};
    const double bounds[] = {0.02, 0.2, 0.5, 0.8, 1, 2.5, 9, 20, 70};
    size_t decided = 0;
    for (size_t i = 0; i < EK_COUNT(columns) * EK_COUNT(bounds) * 2; i++) {
        const char *column = columns[i / 2 % EK_COUNT(columns)], *side = i % 2 == 0 ? "min" : "max";
        double bound = bounds[i / 2 / EK_COUNT(columns)];
        const char *cut = status_of(SLOW_WINS ", 'games': 2000, 'max_turns': 10", column, side, bound);
        if (strcmp(cut, "undecided") == 0) continue;
        const ek_value *whole =
            ask(EK_TASK_SOLVE, "{" SLOW_WINS ", 'require': {'%s': {'%s': %g}}}", column, side, bound);
        cr_expect_str_eq(cut, text_at(whole, "checks/0/status"), "%s %s %g is %s", column, side, bound, cut);
        decided++;
    }
    cr_expect_gt(decided, 100);
}

Test(unfinished, a_game_is_not_fair_because_one_sides_wins_were_cut_off) {
    const ek_value *report = ask(EK_TASK_SIMULATE, "{" SLOW_WINS ", 'max_turns': 10, 'target': 'fair'}");
    cr_expect_str_eq(text_at(report, "verdict/status"), "undecided");
    cr_expect_str_eq(text_at(report, "target/status"), "undecided");
    cr_expect_gt(number_at(report, "verdict/interval/1"), 0.3);
    expect_says(text_at(report, "summary"), "the unfinished games could make it fair or unfair");
    report = ask(EK_TASK_SIMULATE, "{" SLOW_WINS ", 'max_turns': 10, 'target': {'outcome': 'b', 'probability': 0.35}}");
    cr_expect_str_eq(text_at(report, "target/status"), "undecided");
}

Test(unfinished, a_few_cut_off_games_leave_a_clear_verdict_standing) {
    cr_expect_str_eq(text_at(ask(EK_TASK_SIMULATE, "{'max_turns': 45, 'seed': 1}"), "verdict/status"), "unfair");
    cr_expect_str_eq(status_of(LADDERS ", 'max_turns': 150", "turns.p90", "max", 100), "met");
}

Test(unfinished, games_that_never_end_count_as_endless_in_a_solve) {
    const char *request = "{" TRAP ", 'require': {'%s': {'max': %g}}}";
    cr_expect_str_eq(text_at(ask(EK_TASK_SOLVE, request, "turns.mean", 1e9), "checks/0/status"), "missed");
    cr_expect_str_eq(text_at(ask(EK_TASK_SOLVE, request, "turns.p90", 1e9), "checks/0/status"), "missed");
    const ek_value *report = ask(EK_TASK_SOLVE, request, "a.probability", 0.25);
    cr_expect_str_eq(text_at(report, "checks/0/status"), "met");
    expect_says(text_at(report, "warnings/0/detail"), "50.0% of games that can never end");
}

Test(unfinished, tune_offers_no_rules_that_only_look_good_when_cut_off) {
    const ek_value *tuned = ask(EK_TASK_TUNE, "{" SLOW_WINS ", 'max_turns': 10, 'vary': {'slow': [20, 10]}}");
    cr_expect_not(ek_is_true(at(tuned, "target_met")));
    expect_says(text_at(tuned, "summary"), "too many games are unfinished to tell");
    tuned = ask(EK_TASK_TUNE,
                "{" SLOW_WINS ", 'max_turns': 10, 'vary': {'slow': [1, 0]}, 'require': {'pay.mean': {'max': 1.5}}}");
    cr_expect_eq(count_at(tuned, "candidates"), 1);
    cr_expect_eq(number_at(tuned, "candidates/0/changes/slow"), 0);
}

Test(unfinished, a_script_without_an_ending_is_told_so_at_once) {
    const char *request = "{'script': 'sides = {`a`} function setup() return {n = 0} end function turn(s) s.n = s.n + "
                          "roll(6) end', 'games': %d}";
    expect_problem(try_to_ask(EK_TASK_SIMULATE, request, 40000), 400, "script", "No game ends");
    cr_expect_eq(number_at(ask(EK_TASK_SIMULATE, request, 3), "outcomes/unfinished/probability"), 1);
}
