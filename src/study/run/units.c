/* Running each kind of unit. The work is done without the lock, and its result is folded with it. */
#include <math.h>
#include <stdlib.h>

#include "study/report/checks.h"
#include "study/run/record.h"
#include "study/run/state.h"

ek_simulation *ek_simulation_prepare(const ek_study *study, uint64_t id, const ek_budget *budget, ek_error *error) {
    ek_simulation *simulation = calloc(1, sizeof *simulation);
    if (simulation == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    ek_trial *trial = &simulation->trial;
    simulation->id = id;
    bool opened = ek_budget_check(budget, error) && ek_plan_open_trial(&study->plan, id, trial, budget, error);
    trial->simd = study->options.simd;
    if (!opened || !trial->spec.type->prepare(trial, budget, error) ||
        (trial->arena.failed && !ek_fail_memory(error))) {
        ek_simulation_free(simulation);
        return NULL;
    }
    if (trial->answer == NULL) ek_ledger_open(&simulation->ledger, trial);
    return simulation;
}

void ek_simulation_free(ek_simulation *simulation) {
    if (simulation == NULL) return;
    ek_ledger_close(&simulation->ledger);
    ek_trial_close(&simulation->trial);
    free(simulation);
}

bool ek_simulation_conclude(ek_simulation *simulation, const ek_budget *budget, ek_error *error) {
    ek_trial *trial = &simulation->trial;
    return ek_ledger_succeeded(&simulation->ledger, error) &&
           trial->spec.type->conclude(trial, &simulation->ledger.tally, budget, error) &&
           (!trial->arena.failed || ek_fail_memory(error));
}

/* For an error that says nothing about the request. The caller puts the unit back, in case the study goes on. */
static void handle_mishap(ek_study *study, const ek_unit *unit, const ek_error *error) {
    if (error->code == EK_POSTPONED) {
        study->long_kinds |= 1U << unit->kind;
    } else if (error->code == EK_FULL && study->was_crowded) {
        study->was_crowded = study->running > 1;
        study->most_running = study->running > 1 ? study->running - 1 : 1;
    } else {
        ek_study_fail(study, error);
    }
}

static void add_slots(ek_study *study) {
    const uint64_t *ids = (const uint64_t *)study->plan.asked.data;
    size_t added = study->plan.asked.size / sizeof *ids, count = study->slot_count + added;
    ek_error error;
    ek_slot *slots = ek_account_resize(&study->account, study->slots, study->slot_count * sizeof *slots,
                                       count * sizeof *slots, &error);
    if (slots == NULL) {
        ek_study_fail(study, &error);
        return;
    }
    for (size_t i = 0; i < added; i++) slots[study->slot_count + i] = (ek_slot){.id = ids[i]};
    study->slots = slots;
    study->round_first = study->slot_count;
    study->slot_count = count;
    study->round_ended = 0;
    study->round_cpu_seconds = 0;
    study->round_progress_from = study->round_progress_to;
    study->round_progress_to = study->plan.progress_after;
    study->plan_due = added == 0;
    for (size_t i = study->round_first; i < count && !study->task->single; i++) {
        const ek_restored *saved = ek_study_restored(study, slots[i].id);
        if (saved == NULL || saved->record[0] > EK_RECORD_FAULT) continue;
        ek_study_end_slot(study, i, saved->record, saved->size);
        slots[i].unsaved = false;
    }
}

static void run_plan(ek_study *study, const ek_unit *unit, ek_budget *budget) {
    ek_plan *plan = &study->plan;
    ek_error error;
    if (plan->round > 0) budget->postpone_at = 0;
    plan->slots = study->slots;
    plan->trial_count = study->slot_count;
    plan->asked.size = 0;
    plan->progress_after = 1;
    bool planned = study->task->plan(plan, budget, &error);
    if (planned && (plan->asked.failed || plan->arena.failed)) planned = ek_fail_memory(&error);
    pthread_mutex_lock(&study->lock);
    if (!planned) {
        study->plan_due = true;
        handle_mishap(study, unit, &error);
    } else if (plan->reply != NULL) {
        ek_study_finish(study);
    } else {
        plan->round++;
        add_slots(study);
    }
}

static void adopt_answer(ek_study *study, ek_trial *trial) {
    study->plan.reply = trial->answer;
    study->plan.checks_met = ek_checks_standing(trial->answer) == EK_MET;
    study->plan.reply_arena = trial->arena;
    trial->arena = (ek_arena){0};
    ek_study_finish(study);
}

/* Takes the lock. `trial` is NULL where there is a lasting `fault` instead of an answer. */
static void end_trial(ek_study *study, size_t slot, ek_trial *trial, const ek_error *fault) {
    ek_bytes record = {0};
    if (!study->task->single && trial != NULL) ek_record_answer(trial->answer, &record);
    if (!study->task->single && trial == NULL) ek_record_fault(fault, &record);
    pthread_mutex_lock(&study->lock);
    if (trial != NULL) {
        study->nodes += trial->nodes;
        if (trial->kernel != NULL) study->kernel = trial->kernel;
    }
    if (record.failed) {
        ek_error error;
        ek_fail_memory(&error);
        ek_study_fail(study, &error);
    } else if (!study->task->single) {
        ek_study_end_slot(study, slot, record.data, record.size);
    } else if (trial != NULL) {
        adopt_answer(study, trial);
    } else {
        ek_study_fail(study, fault);
    }
    ek_bytes_free(&record);
}

static void resume_from_checkpoint(ek_study *study, ek_simulation *simulation) {
    const ek_restored *saved = ek_study_restored(study, simulation->id);
    ek_record record;
    if (saved == NULL || saved->record[0] != EK_RECORD_TALLY ||
        !ek_record_read(saved->record, saved->size, NULL, &record))
        return;
    if (ek_ledger_resume(&simulation->ledger, record.blocks, &record.tally)) simulation->saved_blocks = record.blocks;
    ek_tally_free(&record.tally);
}

/* Gives what is left to free. */
static ek_simulation *run_trial(ek_study *study, const ek_unit *unit, const ek_budget *budget) {
    ek_error error;
    ek_simulation *simulation = ek_simulation_prepare(study, unit->trial, budget, &error);
    if (simulation == NULL ? ek_is_lasting_fault(&error) : simulation->trial.answer != NULL) {
        end_trial(study, unit->first, simulation == NULL ? NULL : &simulation->trial, &error);
        return simulation;
    }
    pthread_mutex_lock(&study->lock);
    if (simulation == NULL) {
        ek_study_reopen_slot(study, unit->first);
        handle_mishap(study, unit, &error);
        return NULL;
    }
    simulation->slot = unit->first;
    simulation->began = ek_now();
    resume_from_checkpoint(study, simulation);
    ek_simulation **end = &study->simulations;
    while (*end != NULL) end = &(*end)->next;
    *end = simulation;
    return NULL;
}

static void run_blocks(ek_study *study, const ek_unit *unit, ek_simulation *simulation, const ek_budget *budget) {
    ek_tally tally = {0};
    ek_error error;
    bool played = ek_ledger_play(&simulation->ledger, unit->first, unit->count, &tally, budget, &error);
    uint64_t games = ek_tally_games(&tally);
    pthread_mutex_lock(&study->lock);
    simulation->users--;
    if (played) {
        study->games_played += games;
        simulation->games_timed += (double)games;
        ek_ledger_fold(&simulation->ledger, unit->first, &tally);
    } else if (ek_is_lasting_fault(&error)) {
        ek_ledger_fail(&simulation->ledger, unit->first, &error);
    } else {
        ek_ledger_give_back(&simulation->ledger, unit->first);
        handle_mishap(study, unit, &error);
    }
    ek_tally_free(&tally);
}

/* Gives what is left to free. */
static ek_simulation *run_report(ek_study *study, const ek_unit *unit, ek_simulation *simulation,
                                 const ek_budget *budget) {
    ek_error error;
    bool concluded = ek_simulation_conclude(simulation, budget, &error);
    if (!concluded && !ek_is_lasting_fault(&error)) {
        pthread_mutex_lock(&study->lock);
        simulation->users--;
        handle_mishap(study, unit, &error);
        return NULL;
    }
    end_trial(study, simulation->slot, concluded ? &simulation->trial : NULL, &error);
    ek_simulation **link = &study->simulations;
    while (*link != simulation) link = &(*link)->next;
    *link = simulation->next;
    return simulation;
}

/* The simulation that a unit works on, which cannot go away while the unit is out. */
static ek_simulation *simulation_of(ek_study *study, const ek_unit *unit, ek_budget *budget) {
    pthread_mutex_lock(&study->lock);
    ek_simulation *simulation = ek_study_find_simulation(study, unit->trial);
    const ek_ledger *ledger = &simulation->ledger;
    if (unit->kind == EK_UNIT_BLOCKS && budget->deadline != 0) {
        double games_left = ek_ledger_expected_games(ledger) - (double)ledger->games_back;
        budget->repeats = games_left / (double)ledger->schedule.block_games / fmax(study->options.workers, 1);
    }
    pthread_mutex_unlock(&study->lock);
    return simulation;
}

/* Each of the run_ functions returns with the lock held. */
void ek_study_run(ek_study *study, const ek_unit *unit, double postpone_at) {
    ek_budget budget = ek_study_budget(study, postpone_at);
    /* Only a deadline needs the CPU clock, and reading it is a system call. */
    bool timed = budget.deadline != 0 && (unit->kind == EK_UNIT_TRIAL || unit->kind == EK_UNIT_BLOCKS);
    if (timed) budget.started_cpu = ek_thread_seconds();
    ek_simulation *playing = NULL, *spent = NULL;
    switch (unit->kind) {
    case EK_UNIT_PLAN: run_plan(study, unit, &budget); break;
    case EK_UNIT_TRIAL: spent = run_trial(study, unit, &budget); break;
    case EK_UNIT_BLOCKS:
        playing = simulation_of(study, unit, &budget);
        run_blocks(study, unit, playing, &budget);
        break;
    default: spent = run_report(study, unit, simulation_of(study, unit, &budget), &budget); break;
    }
    if (spent != NULL) {
        /* Its memory is back before another unit can take its place. */
        pthread_mutex_unlock(&study->lock);
        ek_simulation_free(spent);
        pthread_mutex_lock(&study->lock);
    }
    study->running--;
    if (timed && (playing != NULL ? !playing->ledger.finished : !study->task->single)) {
        double seconds = ek_thread_seconds() - budget.started_cpu;
        study->round_cpu_seconds += seconds;
        if (playing != NULL) playing->cpu_seconds += seconds;
        ek_study_check_pace(study, playing);
    }
    pthread_mutex_unlock(&study->lock);
}
