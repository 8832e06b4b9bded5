/* A report for every combination of rules. */
#include "base/text/text.h"
#include "study/tasks/axes.h"
#include "study/tasks/rows.h"
#include "study/trial/report_trial.h"
#include "study/words.h"

typedef struct {
    ek_rows *rows;
    ek_value *list;
    ek_warnings warnings;
    size_t by_fairness[EK_FAIRNESS_COUNT], forced_wins, faults, counted;
    bool counts_cases; /* in the summary, where `across` is all that varies */
    bool has_report;
    ek_case_results last;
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
        ek_ask_cases(plan, &spec);
        plan->arena.failed |= scratch.failed;
        ek_arena_free(&scratch);
        if (!ek_plan_check(plan, budget, error)) return false;
    }
    return true;
}

static void tally(sweep *found, const ek_report *report) {
    if (report == NULL)
        found->faults++;
    else if (report->verdict.forced_win != NULL)
        found->forced_wins++;
    else
        found->by_fairness[report->verdict.status]++;
    found->counted++;
}

static void add_row(ek_plan *plan, sweep *found, size_t first) {
    ek_result *reply = &plan->reply;
    ek_error fault;
    ek_case_results results = found->last = ek_read_cases(plan, first, &reply->arena, &fault);
    ek_rows_add(found->rows, found->list, plan, &results, NULL, &fault);
    if (!found->counts_cases) tally(found, results.report);
    if (results.report == NULL && found->request_fault.code == EK_OK && ek_is_request_fault(&fault))
        found->request_fault = fault;
    for (const ek_row *line = found->rows->rows + found->rows->count - results.count;
         line < found->rows->rows + found->rows->count; line++) {
        if (found->counts_cases) tally(found, line->report);
        reply->misses_checks |=
            line->report != NULL ? ek_report_checks_standing(line->report) != EK_MET : plan->request->bound_count > 0;
        if (line->report == NULL && plan->request->bound_count > 0)
            ek_result_add_unmet(reply, line->changes, line->fault);
        if (line->report == NULL) continue;
        found->has_report = true;
        ek_result_add_unmet_checks(reply, line->changes, line->report);
        ek_gather_warnings(&found->warnings, line->report->warnings);
    }
}

static void add_cases_sentence(ek_bytes *words, const ek_request *request, const sweep *found) {
    if (!found->counts_cases && found->last.count > 1)
        ek_bytes_format(words, " Each is judged by the worst of its %s cases.", ek_grouped(found->last.count).text);
    if (!found->counts_cases || found->last.report == NULL) return;
    ek_bytes_add_text(words, " The worst is where ");
    ek_describe_case(request, found->last.worst, words);
    ek_bytes_format(words, ". %s", found->last.report->verdict.summary);
}

static void put_summary(ek_arena *arena, ek_value *document, const ek_request *request, const sweep *found) {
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
    ek_bytes_format(&words, "Of the %s %s%s tried, ", ek_grouped(found->counted).text,
                    found->counts_cases ? "case" : "rule set", found->counted == 1 ? "" : "s");
    for (size_t i = 0; i < EK_COUNT(kinds); i++) {
        if (kinds[i].count == 0) continue;
        ek_add_separator(&words, said++, listed);
        ek_bytes_format(&words, "%s %s", ek_grouped(kinds[i].count).text,
                        kinds[i].count == 1 ? kinds[i].one : kinds[i].many);
    }
    ek_bytes_add_byte(&words, '.');
    add_cases_sentence(&words, request, found);
    ek_put_words(arena, document, "summary", &words);
}

static bool add_rows(ek_plan *plan, sweep *found, const ek_budget *budget, ek_error *error) {
    size_t cases = ek_case_count(plan->request), count = plan->trials->count / cases,
           *indices = ek_arena_alloc(&plan->arena, count, sizeof *indices);
    if (indices == NULL || found->rows == NULL) return ek_fail_memory(error);
    found->rows->lists_every_case = true;
    found->counts_cases = plan->request->axis_count == 0;
    uint64_t stride = ek_scatter_stride(count);
    for (size_t index = 0; index < count; index++) indices[ek_scattered_row(index, stride, count)] = index;
    for (size_t row = 0; row < count; row++) {
        add_row(plan, found, indices[row] * cases);
        if (!ek_plan_check(plan, budget, error)) return false;
    }
    if (found->has_report || found->request_fault.code == EK_OK) return true;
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
        put_summary(arena, document, plan->request, &found);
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
    .offers_csv = true,
    .planner = &planner,
};
