#include "ask.h"
#include "scripts.h"

TestSuite(checks, .timeout = 300, .fini = forget_replies);

static bool checks_met(ek_study *study) {
    run_units(study, SIZE_MAX);
    bool met = !ek_study_result(study, &(ek_error){0})->misses_checks;
    cr_expect_null(at(finish(study), "detail"));
    return met;
}

Test(checks, a_missed_check_says_which_figure_broke_which_bound) {
    const ek_value *report = ask(EK_TASK_SOLVE, "{'require': {'turns.p90': {'max': 40}, 'edge': {'max': 0.03}}}");
    cr_expect_str_eq(text_at(report, "checks/0/status"), "met");
    cr_expect_str_eq(text_at(report, "checks/1/status"), "missed");
    cr_expect_str_eq(text_at(report, "checks/1/summary"), "edge is 0.188689, above the maximum of 0.03.");
}

Test(checks, only_met_checks_pass) {
    const char *request = "{'require': {'fish.probability': {'min': %g}}, 'games': 1000, 'seed': 1}";
    cr_expect(checks_met(open_study(EK_TASK_SIMULATE, request, 0.3)));
    cr_expect_str_eq(text_at(ask(EK_TASK_SIMULATE, request, 0.405), "checks/0/status"), "undecided");
    cr_expect_not(checks_met(open_study(EK_TASK_SIMULATE, request, 0.405)));
    cr_expect_not(checks_met(open_study(EK_TASK_SIMULATE, request, 0.5)));
}

Test(checks, a_sweep_passes_only_if_every_row_does) {
    const char *request =
        "{'require': {'turns.mean': {'max': 27}}, 'vary': {'board_length': [9, %d]}, 'fish_start': 5}";
    cr_expect(checks_met(open_study(EK_TASK_SWEEP, request, 7)));
    cr_expect_not(checks_met(open_study(EK_TASK_SWEEP, request, 25)));
    cr_expect_not(checks_met(open_study(EK_TASK_SWEEP, request, 3)), "an impossible row has met nothing");
}

Test(checks, an_unknown_name_is_an_error_on_every_route) {
    for (ek_task task = EK_TASK_SIMULATE; task <= EK_TASK_TUNE; task++) {
        const char *vary = task >= EK_TASK_SWEEP ? ", 'vary': {'heads': [40, 50]}" : "";
        expect_problem(try_to_ask(task, "{" BENT_COIN ", 'require': {'prise.mean': {'max': 4}}%s}", vary), 400,
                       "require.prise.mean", "Did you mean \"prize.mean\"");
        expect_problem(try_to_ask(task, "{" BENT_COIN ", 'require': {'turns.p99': {'max': 4}}%s}", vary), 400,
                       "require.turns.p99", "turns.p90");
    }
}

Test(checks, an_unbounded_or_absent_figure_never_meets_a_maximum) {
    cr_expect_str_eq(
        text_at(ask(EK_TASK_SOLVE, "{" TRAP ", 'require': {'turns.max': {'max': 1e9}}}"), "checks/0/status"), "missed");
    cr_expect_not(checks_met(open_study(EK_TASK_SIMULATE, "{'max_turns': 1, 'require': {'turns.mean': {'max': 99}}}")));
}

Test(checks, a_quantile_near_its_bound_is_undecided_until_there_are_enough_games) {
    const char *request = "{'require': {'turns.p90': {'max': 38}}, 'games': %d, 'seed': 1}";
    cr_expect_str_eq(text_at(ask(EK_TASK_SIMULATE, request, 30), "checks/0/status"), "undecided");
    cr_expect_str_eq(text_at(ask(EK_TASK_SIMULATE, request, 1000000), "checks/0/status"), "met");
}

Test(checks, every_numeric_csv_column_can_be_bounded) {
    const char *request = "{" BENT_COIN ", 'games': 500, 'seed': 1, 'target': 'fair', 'method': 'simulation', %s}";
    ek_arena arena = {0};
    ek_study *sweep = open_study(EK_TASK_SWEEP, request, "'variants': [{}]");
    run_units(sweep, SIZE_MAX);
    const ek_row_table *table = &ek_study_result(sweep, &(ek_error){0})->table;
    ek_columns columns = table->columns(table, 0, &arena);
    size_t bounded = 0;
    for (const ek_column *column = columns.items; column < columns.items + columns.count; column++) {
        if (column->kind == EK_COLUMN_TEXT) continue;
        const char *bound = ek_arena_format(&arena, "'require': {'%s': {'min': -1}}", column->name);
        expect_same(at(ask(EK_TASK_SIMULATE, request, bound), "checks/0/value"), &column->cell);
        bounded++;
    }
    ek_study_free(sweep);
    cr_expect_gt(bounded, 25);
    ek_arena_free(&arena);
}
