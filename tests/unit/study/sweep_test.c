#include "ask.h"
#include "scripts.h"

TestSuite(sweep, .timeout = 300, .fini = forget_replies);

static void expect_same_figures(const ek_value *row, const ek_value *report) {
    const char *paths[] = {"rules", "strategy", "verdict", "outcomes", "method"};
    for (size_t i = 0; i < EK_COUNT(paths); i++) expect_same(at(row, paths[i]), at(report, paths[i]));
    cr_expect_eq(count_at(row, "measures"), count_at(report, "measures"));
    EK_EACH (measure, at(row, "measures")) {
        cr_expect_null(ek_get(measure, "distribution"));
        EK_EACH (figure, measure)
            expect_same(figure, ek_get(ek_get(at(report, "measures"), measure->name), figure->name));
    }
}

Test(sweep, the_last_name_varies_fastest_and_defaults_are_derived_anew) {
    const ek_value *reply = ask(EK_TASK_SWEEP, "{'vary': {'board_length': {'from': 11, 'to': 13, 'step': 2}, "
                                               "'tie': ['fish', 'draw']}}");
    cr_assert_eq(count_at(reply, "rows"), 4);
    cr_expect_str_eq(json_of(at(reply, "rows/1/changes")), "{\"board_length\":11,\"tie\":\"draw\"}");
    cr_expect_float_eq(number_at(reply, "rows/1/outcomes/draw/probability"), 0.182491958, 1e-9);
    cr_expect_eq(number_at(reply, "rows/2/rules/fish_start"), 7);
    cr_expect_float_eq(number_at(reply, "rows/2/outcomes/fish/probability"), 0.408152462, 1e-9);
}

Test(sweep, a_row_equals_the_solve_or_simulation_of_its_rules) {
    const char *request = "{'preset': 'box', 'vary': {'strategy': ['back', 'best']}, 'seed': 4, 'method': '%s'}";
    expect_same_figures(at(ask(EK_TASK_SWEEP, request, "auto"), "rows/0"),
                        ask(EK_TASK_SOLVE, "{'preset': 'box', 'strategy': 'back'}"));
    expect_same_figures(at(ask(EK_TASK_SWEEP, request, "simulation"), "rows/1"),
                        ask(EK_TASK_SIMULATE, "{'preset': 'box', 'strategy': 'best', 'seed': 4}"));
}

Test(sweep, an_impossible_row_has_an_error_and_the_rest_still_come) {
    const ek_value *reply = ask(EK_TASK_SWEEP, "{'variants': [{'fishers': 6}, {'fishers': 3, 'tie': 'draw'}]}");
    expect_problem(at(reply, "rows/0/error"), 400, "rules.fishers", "6");
    cr_expect_str_eq(text_at(reply, "rows/1/method"), "exact");
}

Test(sweep, auto_simulates_what_is_too_large_to_solve_and_says_so) {
    const char *request = "{'vary': {'board_length': [11, 1000]}, 'games': 300, 'seed': 2, 'method': '%s'}";
    const ek_value *reply = ask(EK_TASK_SWEEP, request, "auto");
    cr_expect_str_eq(text_at(reply, "rows/0/method"), "exact");
    expect_same_figures(at(reply, "rows/1"), ask(EK_TASK_SIMULATE, "{'board_length': 1000, 'games': 300, 'seed': 2}"));
    expect_problem(at(ask(EK_TASK_SWEEP, request, "exact"), "rows/1/error"), 422, "rules", "simulate");
}

Test(sweep, one_sides_strategy_varies_while_the_others_keeps) {
    const ek_value *reply = ask(EK_TASK_SWEEP, "{'game': 'five-colours', 'width': 2, 'height': 2, 'strategy': 'worst', "
                                               "'vary': {'strategy': {'second': ['mirror']}}}");
    cr_expect_str_eq(json_of(at(reply, "rows/0/strategy")), "{\"first\":\"worst\",\"second\":\"mirror\"}");
}

Test(sweep, distributions_come_on_request) {
    const ek_value *reply = ask(EK_TASK_SWEEP, "{'vary': {'tie': ['draw']}, 'distributions': true}");
    cr_expect_float_eq(number_at(reply, "rows/0/measures/caught/distribution/4/probability"), 0.347233970, 1e-9);
}

Test(sweep, too_many_rows_are_refused_before_any_work) {
    const ek_value *problem = try_to_ask(EK_TASK_SWEEP, "{'vary': {'board_length': '1..1000', 'colours': '3..64'}}");
    expect_problem(problem, 422, "vary", "62,000 rows");
}

Test(sweep, a_misspelt_strategy_is_the_requests_fault_rather_than_a_rows) {
    expect_problem(try_to_ask(EK_TASK_SWEEP, "{'vary': {'strategy': ['random', 'bset']}}"), 400, "vary.strategy",
                   "best");
}

Test(sweep, a_script_that_fails_in_every_row_fails_the_request) {
    expect_problem(try_to_ask(EK_TASK_SWEEP, "{" RARE_FAULT("2") ", 'vary': {'strategy': ['random', 'best']}}"), 400,
                   "script", "oops");
}
