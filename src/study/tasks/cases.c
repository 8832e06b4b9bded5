#include "study/tasks/cases.h"

#include "study/tasks/axes.h"
#include "study/words.h"

enum { TRIALS_CHECKED_FOR_LEAKS = 4 };

size_t ek_case_count(const ek_request *request) {
    return (size_t)ek_combination_count(request->cases, request->case_axis_count);
}

void ek_add_case(const ek_request *request, size_t number, ek_arena *arena, ek_trial_spec *spec) {
    if (request->case_axis_count == 0) return;
    ek_add_combination(request->cases, request->case_axis_count, number, arena, spec);
    spec->confidence = 1 - (1 - request->confidence) / (double)ek_case_count(request);
}

size_t ek_ask_cases(ek_plan *plan, const ek_trial_spec *spec) {
    size_t first = plan->trials->count + ek_plan_asked(plan);
    ek_arena scratch = {0};
    for (size_t number = 0, count = ek_case_count(plan->request); number < count; number++) {
        ek_trial_spec of_case = *spec;
        ek_add_case(plan->request, number, &scratch, &of_case);
        of_case.skips_leak_check = first + number >= TRIALS_CHECKED_FOR_LEAKS;
        ek_plan_ask(plan, &of_case);
    }
    plan->arena.failed |= scratch.failed;
    ek_arena_free(&scratch);
    return first;
}

ek_trial_spec ek_spec_without_case(const ek_plan *plan, size_t first, ek_arena *arena) {
    ek_trial_spec spec = ek_plan_spec(plan, first, arena), of_case = {0};
    ek_add_case(plan->request, 0, arena, &of_case);
    if (spec.change_count >= of_case.change_count) spec.change_count -= of_case.change_count;
    return spec;
}

static double target_badness(const ek_report *report) {
    static const int by_standing[] = {[EK_MET] = 0, [EK_UNDECIDED] = 2, [EK_MISSED] = 4};
    static const int by_fairness[] = {[EK_FAIR] = 0, [EK_TOO_CLOSE] = 2, [EK_NOT_A_CONTEST] = 4, [EK_UNFAIR] = 6};
    bool is_unwon = report->target.outcome == NULL && report->verdict.status == EK_NOT_A_CONTEST;
    if (report->target.is_set) return by_standing[report->target.status] + (is_unwon ? 0.999 : report->target.miss);
    return report->verdict.forced_win != NULL
               ? 8
               : by_fairness[report->verdict.status] + fmax(0, report->verdict.edge.value);
}

static int checks_badness(const ek_report *report) {
    int worst = 0;
    for (size_t i = 0; i < report->check_count; i++) {
        const ek_check *check = &report->checks[i];
        int badness = check->status == EK_MISSED ? 3 : check->hangs_on_unfinished ? 2 : check->status == EK_UNDECIDED;
        if (badness > worst) worst = badness;
    }
    return worst;
}

static const ek_report *with_worst_checks(const ek_case_results *results, ek_arena *arena) {
    const ek_report *report = results->reports[results->worst], *by_checks = report;
    for (size_t i = 0; i < results->count; i++)
        if (checks_badness(results->reports[i]) > checks_badness(by_checks)) by_checks = results->reports[i];
    ek_report *joined = by_checks != report ? ek_arena_alloc(arena, 1, sizeof *joined) : NULL;
    if (joined == NULL) return report;
    *joined = *report;
    joined->checks = by_checks->checks;
    joined->check_count = by_checks->check_count;
    return joined;
}

ek_case_results ek_read_cases(const ek_plan *plan, size_t first, ek_arena *arena, ek_error *fault) {
    size_t count = ek_case_count(plan->request);
    ek_case_results results = {.first = first, .reports = ek_arena_alloc(arena, count, sizeof(const ek_report *))};
    bool has_fault = false;
    if (results.reports == NULL || count == 0) {
        ek_fail_memory(fault);
        return results;
    }
    for (; results.count < count; results.count++) {
        ek_error later;
        const ek_report *report = ek_plan_result(plan, first + results.count, arena, has_fault ? &later : fault);
        results.reports[results.count] = report;
        results.is_simulated |= report != NULL && report->source == EK_BY_SIMULATION;
        if (has_fault) continue;
        has_fault = report == NULL;
        if (has_fault || target_badness(report) > target_badness(results.reports[results.worst]))
            results.worst = results.count;
    }
    if (!has_fault) results.report = with_worst_checks(&results, arena);
    return results;
}

void ek_describe_case(const ek_request *request, size_t number, ek_bytes *words) {
    ek_arena scratch = {0};
    ek_trial_spec spec = {0};
    ek_add_case(request, number, &scratch, &spec);
    if (spec.change_count == 0) ek_bytes_add_text(words, "nothing else is changed");
    for (size_t i = 0; i < spec.change_count; i++) {
        const ek_change *change = &spec.changes[i];
        ek_add_separator(words, i, spec.change_count);
        if (change->kind == EK_CHANGE_SIDE_STRATEGY)
            ek_bytes_format(words, "the strategy of %s is ", change->name);
        else
            ek_bytes_format(words, "%s is ", change->label);
        ek_value_describe(change->value, words);
    }
    words->failed |= scratch.failed;
    ek_arena_free(&scratch);
}
