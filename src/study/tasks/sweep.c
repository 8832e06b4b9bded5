/* A report for every combination of rules. */
#include "base/text.h"
#include "study/tasks/axes.h"
#include "study/tasks/rows.h"
#include "study/trial/report_trial.h"
#include "study/words.h"

typedef struct {
    ek_rows *rows;
    ek_value *list;
    ek_warnings warnings;
    size_t by_fairness[EK_FAIRNESS_COUNT], forced_wins, faults;
    ek_error request_fault; /* the first, if it has a code */
} sweep;

static ek_trial_spec spec_of_row(const ek_request *request, uint64_t row, ek_arena *arena) {
    ek_trial_spec spec = ek_trial_spec_of(request);
    spec.distributions = request->distributions;
    ek_add_combination(request->axes, request->axis_count, row, arena, &spec);
    return spec;
}

static bool ask_rows(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    const ek_request *request = plan->request;
    if (!ek_vet_axes(request, budget, error)) return false;
    uint64_t rows = ek_combination_count(request->axes, request->axis_count), stride = ek_scatter_stride(rows);
    for (uint64_t place = 0; place < rows; place++) {
        ek_arena scratch = {0};
        ek_trial_spec spec = spec_of_row(request, ek_scattered_row(place, stride, rows), &scratch);
        ek_plan_ask(plan, &spec);
        plan->arena.failed |= scratch.failed;
        ek_arena_free(&scratch);
        if (!ek_plan_check(plan, budget, error)) return false;
    }
    return true;
}

static void add_row(ek_plan *plan, sweep *found, uint64_t row, size_t index) {
    ek_result *reply = &plan->reply;
    ek_trial_spec spec = spec_of_row(plan->request, row, &reply->arena);
    ek_error fault;
    const ek_report *report = ek_plan_result(plan, index, &reply->arena, &fault);
    ek_rows_add(found->rows, found->list, &spec, NULL, report, &fault);
    const ek_value *changes = found->rows->rows[row].changes;
    if (report != NULL) {
        if (report->verdict.forced_win != NULL) found->forced_wins++;
        if (report->verdict.forced_win == NULL) found->by_fairness[report->verdict.status]++;
        reply->misses_checks |= ek_report_checks_standing(report) != EK_MET;
        ek_result_add_unmet_checks(reply, changes, report);
        ek_gather_warnings(&found->warnings, report->warnings);
        return;
    }
    found->faults++;
    if (found->request_fault.code == EK_OK && ek_is_request_fault(&fault)) found->request_fault = fault;
    reply->misses_checks |= plan->request->bound_count > 0;
    if (plan->request->bound_count > 0) ek_result_add_unmet(reply, changes, fault.detail);
}

static void put_summary(ek_arena *arena, ek_value *document, const sweep *found) {
    const struct {
        size_t count;
        const char *one, *many;
    } kinds[] = {
        {found->by_fairness[EK_FAIR], "is fair", "are fair"},
        {found->by_fairness[EK_UNFAIR], "is unfair", "are unfair"},
        {found->forced_wins, "has a forced win", "have a forced win"},
        {found->by_fairness[EK_TOO_CLOSE], "is too close to call", "are too close to call"},
        {found->by_fairness[EK_NOT_A_CONTEST], "cannot be called fair or unfair", "cannot be called fair or unfair"},
        {found->faults, "could not be played", "could not be played"},
    };
    size_t listed = 0, said = 0;
    for (size_t i = 0; i < EK_COUNT(kinds); i++) listed += kinds[i].count > 0;
    ek_bytes words = {0};
    ek_bytes_format(&words, "Of the %s rule set%s tried, ", ek_grouped(found->rows->count).text,
                    found->rows->count == 1 ? "" : "s");
    for (size_t i = 0; i < EK_COUNT(kinds); i++) {
        if (kinds[i].count == 0) continue;
        ek_add_separator(&words, said++, listed);
        ek_bytes_format(&words, "%s %s", ek_grouped(kinds[i].count).text,
                        kinds[i].count == 1 ? kinds[i].one : kinds[i].many);
    }
    ek_bytes_add_byte(&words, '.');
    ek_put_words(arena, document, "summary", &words);
}

static bool add_rows(ek_plan *plan, sweep *found, const ek_budget *budget, ek_error *error) {
    size_t count = plan->trials->count, *indices = ek_arena_alloc(&plan->arena, count, sizeof *indices);
    if (indices == NULL || found->rows == NULL) return ek_fail_memory(error);
    uint64_t stride = ek_scatter_stride(count);
    for (size_t index = 0; index < count; index++) indices[ek_scattered_row(index, stride, count)] = index;
    for (size_t row = 0; row < count; row++) {
        add_row(plan, found, row, indices[row]);
        if (!ek_plan_check(plan, budget, error)) return false;
    }
    if (found->faults < count || found->request_fault.code == EK_OK) return true;
    *error = found->request_fault;
    return false;
}

static bool write_reply(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    ek_arena *arena = &plan->reply.arena;
    ek_value *rest = ek_put_object(arena, NULL, NULL);
    sweep found = {.rows = ek_rows_new(&plan->reply, plan->request, plan->trials->count),
                   .list = ek_put_list(arena, rest, "rows")};
    bool added = add_rows(plan, &found, budget, error);
    if (added) {
        ek_value *document = plan->reply.document = ek_put_object(arena, NULL, NULL);
        ek_put_text(arena, document, "game", plan->request->game->name);
        put_summary(arena, document, &found);
        ek_put_copy(arena, document, "varied", found.rows->varied);
        ek_move_members(document, rest);
        ek_put_reply_warnings(arena, document, plan->request, found.warnings.first);
    }
    ek_warnings_free(&found.warnings);
    return added;
}

static bool plan_sweep(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    return (plan->round == 0 ? ask_rows : write_reply)(plan, budget, error);
}

static const ek_planner planner = {plan_sweep, {&ek_report_trial}};

const ek_task_descriptor ek_sweep_task = {
    .summary = "Report on every combination of some rules",
    .examples = "vary.strategy=random,best\ngame.lua vary.goal=10..20 format=csv > rows.csv",
    .fields = EK_ROW_FIELDS,
    .needs_axes = true,
    .rows = "rows",
    .planner = &planner,
};
