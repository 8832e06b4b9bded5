#include "study/run/execute.h"

static bool work(ek_execution *execution) {
    const ek_unit *unit = &execution->unit;
    const ek_budget *budget = &execution->budget;
    ek_active_trial *active = execution->active;
    ek_error *error = &execution->error;
    switch (unit->kind) {
    case EK_UNIT_PLAN: return ek_plan_round(execution->plan, budget, error);
    case EK_UNIT_PART: return ek_preparation_run_part(active->trial.players, unit->first, budget, error);
    case EK_UNIT_STAGE: return ek_active_trial_end_stage(active, budget, error);
    case EK_UNIT_BLOCKS:
        return ek_blocks_play(&active->blocks, unit->first, unit->count, &execution->sample, budget, error);
    case EK_UNIT_REPORT: return ek_active_trial_conclude(active, budget, error);
    default:
        execution->active =
            ek_active_trial_start(execution->plan->request, (ek_span){unit->description, unit->description_size},
                                  execution->saved, execution->simd, budget, error);
        return execution->active != NULL;
    }
}

static void write_only_reply(ek_trial *trial, ek_result *reply) {
    reply->arena = trial->arena;
    trial->arena = (ek_arena){0};
    trial->type->write_reply(trial, reply);
}

static void write_ending(ek_execution *execution) {
    ek_active_trial *active = execution->active;
    bool has_result = execution->succeeded && active != NULL;
    if (execution->plan->is_single) {
        if (has_result) write_only_reply(&active->trial, &execution->plan->reply);
    } else if (has_result) {
        ek_record_result(&active->trial, active->blocks.games_back, &execution->record);
    } else {
        ek_record_fault(&execution->error, &execution->record);
    }
}

static void write_records(ek_execution *execution) {
    ek_unit_kind kind = execution->unit.kind;
    if (kind != EK_UNIT_TRIAL && kind != EK_UNIT_STAGE && kind != EK_UNIT_REPORT) return;
    const ek_trial *trial = execution->succeeded ? &execution->active->trial : NULL;
    execution->ends_trial = trial != NULL ? trial->result != NULL : ek_is_lasting_fault(&execution->error);
    if (execution->ends_trial) {
        write_ending(execution);
    } else if (trial != NULL && kind == EK_UNIT_STAGE && ek_trial_has_own_players(trial) &&
               execution->saves_players >= (trial->once_prepared == NULL ? EK_SAVE_WHEN_READY : EK_SAVE_NOW)) {
        ek_record_players(trial->players, &execution->record);
    }
    if (!execution->record.failed) return;
    execution->succeeded = execution->ends_trial = ek_fail_memory(&execution->error);
}

static bool awaits_compiler(const ek_execution *execution) {
    return execution->active != NULL && ek_is_being_compiled(execution->active->trial.setup);
}

void ek_execute(ek_execution *execution) {
    ek_budget *budget = &execution->budget;
    /* Only a deadline needs the CPU clock, and reading it is a system call. */
    bool is_timed =
        budget->deadline != 0 && execution->unit.kind != EK_UNIT_PLAN && execution->unit.kind != EK_UNIT_REPORT;
    double began = ek_now();
    if (is_timed) budget->started_cpu = ek_thread_seconds();
    execution->awaited_compiler = is_timed && awaits_compiler(execution);
    execution->succeeded = work(execution);
    if (is_timed && execution->unit.kind == EK_UNIT_TRIAL) execution->awaited_compiler = awaits_compiler(execution);
    write_records(execution);
    execution->seconds = ek_now() - began;
    if (is_timed && !(execution->ends_trial && execution->plan->is_single))
        execution->cpu_seconds = ek_thread_seconds() - budget->started_cpu;
}

void ek_execution_close(ek_execution *execution) {
    ek_bytes_free(&execution->record);
    if (execution->unit.kind == EK_UNIT_BLOCKS) ek_sample_free(&execution->sample);
}
