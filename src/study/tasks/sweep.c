/* A report for every combination of rules. */
#include "study/report/checks.h"
#include "study/tasks/rows.h"

static bool describe(const ek_plan *plan, uint64_t id, ek_arena *arena, ek_trial_spec *spec) {
    spec->distributions = plan->request->distributions;
    return ek_row_changes(plan->request, id, arena, spec);
}

/* Whether the row has a report. */
static bool put_row(ek_plan *plan, size_t number, size_t index, ek_value *rows, ek_error *fault) {
    ek_arena *arena = &plan->reply_arena;
    ek_trial_spec spec = {0};
    ek_row_changes(plan->request, number, arena, &spec);
    ek_value *report = ek_plan_answer(plan, index, arena, fault);
    if (plan->request->bound_count > 0 && (report == NULL || ek_checks_standing(report) != EK_MET))
        plan->checks_met = false;
    ek_value *row = ek_put_row(arena, rows, &spec, NULL, report);
    if (report == NULL) ek_put_error(arena, row, "error", fault);
    return report != NULL;
}

static bool write_reply(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    ek_arena *arena = &plan->reply_arena;
    size_t *indices = ek_arena_alloc(&plan->arena, plan->trial_count, sizeof *indices);
    if (indices == NULL) return ek_fail_memory(error);
    ek_value *reply = ek_put_object(arena, NULL, NULL);
    ek_put_text(arena, reply, "game", plan->request->game->name);
    ek_note_all_varied(arena, ek_put_list(arena, reply, "varied"), plan->request);
    ek_value *rows = ek_put_list(arena, reply, "rows");
    ek_account account = ek_account_open(budget, SIZE_MAX, "The reply");
    bool answered = false, blamed = false, fine = true;
    for (size_t index = 0; index < plan->trial_count; index++) indices[ek_plan_id(plan, index)] = index;
    for (size_t row = 0; fine && row < plan->trial_count; row++) {
        ek_error fault;
        if (put_row(plan, row, indices[row], rows, &fault)) {
            answered = true;
        } else if (!blamed && ek_is_request_fault(&fault)) {
            blamed = true;
            *error = fault;
        }
        fine = ek_budget_check(budget, error) && ek_account_charge(&account, arena->size - account.held, error);
    }
    ek_account_close(&account);
    if (!fine || (blamed && !answered)) return false;
    plan->reply = reply;
    return reply != NULL || ek_fail_memory(error);
}

static bool plan_sweep(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    if (plan->round > 0) return write_reply(plan, budget, error);
    if (!ek_rows_vet(plan, budget, error)) return false;
    ek_ask_rows(plan);
    return true;
}

static const ek_planner planner = {.plan = plan_sweep, .describe = describe};

const ek_task_descriptor ek_sweep_task = {
    .summary = "Report on every combination of some rules",
    .examples = "vary.strategy=random,best\ngame.lua vary.goal=10..20 format=csv > rows.csv",
    .fields = EK_ROW_FIELDS,
    .needs_axes = true,
    .rows = "rows",
    .planner = &planner,
};
