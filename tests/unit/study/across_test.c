#include "ask.h"

TestSuite(across, .timeout = 300, .fini = forget_replies);

/* x wins with the chance (n + handicap) / 100, and a game lasts `length` turns. */
#define GAME                                                                                                           \
    "'script': 'rules = {n = 50, handicap = 0, length = 1} sides = {`x`, `y`} function setup() return {t = 0} end "    \
    "function turn(s) s.t = s.t + 1 if s.t < rules.length then return end "                                            \
    "return sides[spin {rules.n + rules.handicap, 100 - rules.n - rules.handicap}] end'"

Test(across, a_sweep_of_cases_alone_gives_each_and_the_worst) {
    const ek_value *reply = ask(EK_TASK_SWEEP, "{" GAME ", 'across': {'handicap': [0, -20, 10], 'length': [1, 2]}}");
    cr_assert(count_at(reply, "rows") == 1 && count_at(reply, "rows/0/cases") == 6);
    cr_expect_str_eq(json_of(at(reply, "rows/0/cases/5/changes")), "{\"handicap\":10,\"length\":2}");
    cr_expect_float_eq(number_at(reply, "rows/0/cases/5/outcomes/x/probability"), 0.6, 1e-12);
    cr_expect_float_eq(number_at(reply, "rows/0/verdict/edge"), 0.4, 1e-12);
    expect_says(text_at(reply, "summary"),
                "Of the 6 cases tried, 2 are fair and 4 are unfair. The worst is where handicap is -20");
}

Test(across, a_tune_ranks_rows_by_their_worst_case) {
    const ek_value *reply =
        ask(EK_TASK_TUNE, "{" GAME ", 'vary': {'n': '44..50'}, 'across': [{}, {'handicap': 6}], 'tolerance': 0.06}");
    cr_expect_str_eq(text_at(reply, "candidates/0/description"), "Change n from 50 to 47.");
    cr_expect_str_eq(text_at(reply, "candidates/1/target/status"), "missed");
    cr_expect_float_eq(number_at(reply, "baseline/target/miss"), 0.12, 1e-12);
}

Test(across, a_bound_must_hold_in_every_case) {
    const ek_value *reply = ask(
        EK_TASK_SWEEP, "{" GAME ", 'across': [{'handicap': 9}, {'length': 5}], 'require': {'turns.mean': {'max': 2}}}");
    cr_expect(number_at(reply, "rows/0/worst_case/handicap") == 9);
    cr_expect_str_eq(text_at(reply, "rows/0/checks/0/status"), "missed");
}

Test(across, a_fault_in_one_case_is_the_rows) {
    const ek_value *reply = ask(EK_TASK_SWEEP, "{'vary': {'fishers': [2, 4]}, 'across': {'colours': [6, 4]}}");
    cr_expect(at(reply, "rows/0/error") == NULL && at(reply, "rows/1/error") != NULL);
    cr_expect(at(reply, "rows/1/cases/0/verdict") != NULL && at(reply, "rows/1/cases/1/error") != NULL);
}

Test(across, the_intervals_of_all_cases_hold_together) {
    size_t covered = 0;
    for (int seed = 0; seed < 40; seed++) {
        const ek_value *reply = ask(EK_TASK_SWEEP,
                                    "{" GAME ", 'across': {'handicap': [-45, -35, -25, -15, -5, 5, 15, 25, 35, 45]}, "
                                    "'method': 'simulation', 'games': 300, 'confidence': 0.8, 'seed': %d}",
                                    seed);
        bool holds = true;
        EK_EACH (report, at(reply, "rows/0/cases")) {
            double truth = 0.5 + number_at(report, "changes/handicap") / 100;
            holds &= number_at(report, "outcomes/x/interval/0") <= truth &&
                     truth <= number_at(report, "outcomes/x/interval/1");
        }
        covered += holds;
    }
    cr_expect_geq(covered, 28);
}

Test(across, wrong_cases_are_refused) {
    expect_problem(try_to_ask(EK_TASK_SWEEP, "{'vary': {'tie': ['draw']}, 'across': [{'tie': 'fish'}]}"), 400,
                   "across[0].tie", "both");
    expect_problem(try_to_ask(EK_TASK_TUNE, "{'across': {'strategy': ['random', 'bset']}}"), 400, "across.strategy",
                   "best");
    expect_problem(try_to_ask(EK_TASK_SWEEP, "{" GAME ", 'vary': {'n': '1..400'}, 'across': {'length': '1..500'}}"),
                   422, "across", "200,000");
}
