#include "study/tasks/plan.h"

#include "study/run/record.h"
#include "study/run/state.h"

void ek_plan_ask(ek_plan *plan, uint64_t id) { ek_bytes_add(&plan->asked, &id, sizeof id); }

uint64_t ek_plan_id(const ek_plan *plan, size_t index) { return plan->slots[index].id; }

ek_value *ek_plan_answer(const ek_plan *plan, size_t index, ek_arena *arena, ek_error *fault) {
    const ek_slot *slot = &plan->slots[index];
    ek_record record;
    if (!ek_record_read(slot->record, slot->record_size, arena, &record)) ek_fail_memory(&record.fault);
    if (record.answer != NULL) return record.answer;
    *fault = record.fault;
    ek_blame_limit(plan->request, fault);
    return NULL;
}

bool ek_plan_open_trial(const ek_plan *plan, uint64_t id, ek_trial *trial, const ek_budget *budget, ek_error *error) {
    *trial = (ek_trial){.request = plan->request, .spec = ek_trial_spec_of(plan->request)};
    if (!ek_tasks[plan->request->task]->planner->describe(plan, id, &trial->arena, &trial->spec))
        return trial->arena.failed ? ek_fail_memory(error)
                                   : ek_fail(error, EK_INTERNAL, NULL, "The request has no such trial.");
    return ek_trial_open(trial, budget, error);
}

bool ek_plan_single(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    ek_trial trial;
    bool opened = ek_plan_open_trial(plan, 0, &trial, budget, error);
    ek_trial_close(&trial);
    ek_plan_ask(plan, 0);
    return opened;
}

static bool describe_report(const ek_plan *plan, uint64_t id, ek_arena *arena, ek_trial_spec *spec) {
    (void)plan, (void)arena, (void)spec;
    return id == 0;
}

const ek_planner ek_report_planner = {.plan = ek_plan_single, .describe = describe_report, .single = true};
