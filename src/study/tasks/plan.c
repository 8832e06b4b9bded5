#include "study/tasks/plan.h"

static const ek_planner *planner_of(const ek_request *request) { return ek_tasks[request->task]->planner; }

static const ek_trial_type *type_of(const ek_request *request, const ek_trial_spec *spec) {
    const ek_planner *planner = planner_of(request);
    return spec->type < EK_COUNT(planner->trial_types) ? planner->trial_types[spec->type] : NULL;
}

ek_plan ek_plan_open(const ek_request *request, const ek_trial_list *trials, const ek_study_options *options) {
    return (ek_plan){.request = request,
                     .options = options,
                     .trials = trials,
                     .account = ek_account_open(&(ek_budget){.memory = options->memory}, SIZE_MAX, "The reply")};
}

void ek_plan_close(ek_plan *plan) {
    ek_arena_free(&plan->arena);
    ek_arena_free(&plan->reply.arena);
    ek_bytes_free(&plan->asked);
    ek_account_close(&plan->account);
}

bool ek_plan_charge(ek_plan *plan, ek_error *error) {
    if (plan->asked.failed || plan->arena.failed || plan->reply.arena.failed) return ek_fail_memory(error);
    return ek_account_charge(&plan->account, plan->arena.size + plan->reply.arena.size - plan->account.held, error);
}

bool ek_plan_check(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    /* A row's changes are in its reply too, so descriptions past this mark would only end in the same refusal. */
    if (plan->arena.size > budget->limits.reply_bytes) return ek_fail_rows_too_large(budget->limits.reply_bytes, error);
    return ek_budget_check(budget, error) && ek_plan_charge(plan, error);
}

bool ek_plan_round(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    plan->asked.size = 0;
    plan->progress_after = 1;
    bool planned = planner_of(plan->request)->plan(plan, budget, error) && ek_plan_charge(plan, error);
    plan->round++;
    return planned;
}

static size_t ask(ek_plan *plan, const ek_trial_type *type, ek_span description) {
    ek_listed_trial trial = {.description = description, .type = type};
    size_t index = plan->trials->count + ek_plan_asked(plan);
    ek_bytes_add(&plan->asked, &trial, sizeof trial);
    return index;
}

size_t ek_plan_ask(ek_plan *plan, const ek_trial_spec *spec) {
    ek_bytes packed = {0};
    ek_trial_spec_pack(spec, &packed);
    plan->arena.failed |= packed.failed;
    const char *kept = ek_arena_text_n(&plan->arena, (const char *)packed.data, packed.size);
    ek_span description = {(const uint8_t *)kept, plan->arena.failed ? 0 : packed.size};
    ek_bytes_free(&packed);
    return ask(plan, type_of(plan->request, spec), description);
}

void *ek_plan_result(const ek_plan *plan, size_t index, ek_arena *arena, ek_error *fault) {
    const ek_listed_trial *trial = &plan->trials->items[index];
    void *result = ek_read_result(trial->record, trial->type, arena, NULL);
    if (result != NULL) return result;
    if (!ek_read_fault(trial->record, fault)) ek_fail_memory(fault);
    ek_relate_error(plan->request, fault);
    return NULL;
}

ek_trial_spec ek_plan_spec(const ek_plan *plan, size_t index, ek_arena *arena) {
    ek_span description = plan->trials->items[index].description;
    ek_trial_spec spec;
    if (ek_trial_spec_unpack(plan->request, description.data, description.size, arena, &spec)) return spec;
    return ek_trial_spec_of(plan->request);
}

bool ek_open_trial(const ek_request *request, const ek_trial_spec *spec, ek_trial *trial, const ek_budget *budget,
                   ek_error *error) {
    *trial = (ek_trial){.request = request, .type = type_of(request, spec), .spec = *spec};
    return ek_trial_open(trial, budget, error);
}

bool ek_open_described_trial(const ek_request *request, ek_span description, ek_trial *trial, const ek_budget *budget,
                             ek_error *error) {
    *trial = (ek_trial){.request = request};
    if (ek_trial_spec_unpack(request, description.data, description.size, &trial->arena, &trial->spec))
        trial->type = type_of(request, &trial->spec);
    if (trial->type != NULL) return ek_trial_open(trial, budget, error);
    return trial->arena.failed ? ek_fail_memory(error)
                               : ek_fail(error, EK_INTERNAL, NULL, "The request has no such trial.");
}

bool ek_plan_single(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    ek_trial trial;
    bool opened = ek_open_described_trial(plan->request, (ek_span){0}, &trial, budget, error);
    plan->is_single = true;
    ask(plan, trial.type, (ek_span){0});
    ek_trial_close(&trial);
    return opened;
}
