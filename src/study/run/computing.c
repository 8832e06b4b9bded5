/* The far side of sharing a study: computing the units that another machine has lent. */
#include "study/run/record.h"
#include "study/run/state.h"

enum { MOST_BLOCKS_PER_TRIAL_UNIT = 256 }; /* about half a second */

static bool plan_once(ek_study *study, const ek_budget *budget, ek_error *error) {
    pthread_mutex_lock(&study->computing);
    bool planned = study->plan.round > 0 || study->task->plan(&study->plan, budget, error);
    if (planned && study->plan.round == 0) study->plan.round = 1;
    pthread_mutex_unlock(&study->computing);
    return planned;
}

static bool play_whole(ek_simulation *simulation, const ek_budget *budget, ek_error *error) {
    ek_ledger *ledger = &simulation->ledger;
    while (!ledger->finished) {
        uint64_t first, count;
        ek_tally tally = {0};
        if (!ek_ledger_take(ledger, 1, false, &first, &count)) return ek_fail_memory(error);
        bool played = ek_ledger_play(ledger, first, count, &tally, budget, error);
        if (played) ek_ledger_fold(ledger, first, &tally);
        ek_tally_free(&tally);
        if (!played) return false;
    }
    return ek_simulation_conclude(simulation, budget, error);
}

static bool compute_trial(ek_study *study, uint64_t id, ek_bytes *result, const ek_budget *budget, ek_error *error) {
    ek_simulation *simulation = ek_simulation_prepare(study, id, budget, error);
    if (simulation == NULL) return false;
    const ek_trial *trial = &simulation->trial;
    bool computed = true;
    if (trial->answer == NULL &&
        ek_ledger_expected_games(&simulation->ledger) > MOST_BLOCKS_PER_TRIAL_UNIT * (double)trial->block_games) {
        ek_record_large(result);
    } else {
        computed = trial->answer != NULL || play_whole(simulation, budget, error);
        if (computed) ek_record_answer(trial->answer, result);
    }
    ek_simulation_free(simulation);
    return computed;
}

/* Keeps the newest idle one, since the blocks of two rows overlap as one ends and the next begins. */
static void drop_idle_simulations(ek_study *study) {
    bool kept = false;
    for (ek_simulation **link = &study->simulations; *link != NULL;) {
        ek_simulation *simulation = *link;
        if (simulation->users > 0 || !kept) {
            kept = kept || simulation->users == 0;
            link = &simulation->next;
        } else {
            *link = simulation->next;
            ek_simulation_free(simulation);
        }
    }
}

static ek_simulation *use_simulation(ek_study *study, uint64_t id, const ek_budget *budget, ek_error *error) {
    pthread_mutex_lock(&study->computing);
    ek_simulation *simulation = ek_study_find_simulation(study, id);
    if (simulation == NULL) {
        drop_idle_simulations(study);
        simulation = ek_simulation_prepare(study, id, budget, error);
        if (simulation != NULL) {
            simulation->next = study->simulations;
            study->simulations = simulation;
        }
    }
    if (simulation != NULL) simulation->users++;
    pthread_mutex_unlock(&study->computing);
    return simulation;
}

static bool compute_blocks(ek_study *study, const ek_unit *unit, ek_bytes *result, const ek_budget *budget,
                           ek_error *error) {
    ek_simulation *simulation = use_simulation(study, unit->trial, budget, error);
    if (simulation == NULL) return false;
    uint64_t blocks = simulation->ledger.schedule.blocks;
    ek_tally tally = {0};
    bool played = unit->first < blocks && unit->count <= blocks - unit->first
                      ? ek_ledger_play(&simulation->ledger, unit->first, unit->count, &tally, budget, error)
                      : ek_fail(error, EK_INTERNAL, NULL, "The trial has no such blocks.");
    if (played) ek_record_tally(unit->count, &tally, result);
    ek_tally_free(&tally);
    pthread_mutex_lock(&study->computing);
    simulation->users--;
    pthread_mutex_unlock(&study->computing);
    return played;
}

bool ek_study_compute(ek_study *study, const ek_unit *unit, ek_bytes *result, ek_error *error) {
    if (unit->kind != EK_UNIT_TRIAL && unit->kind != EK_UNIT_BLOCKS)
        return ek_fail(error, EK_INTERNAL, NULL, "A unit of this kind is never lent.");
    ek_budget budget = ek_study_budget(study, 0);
    if (!plan_once(study, &budget, error)) return false;
    bool computed = unit->kind == EK_UNIT_TRIAL ? compute_trial(study, unit->trial, result, &budget, error)
                                                : compute_blocks(study, unit, result, &budget, error);
    if (!computed && !ek_is_lasting_fault(error)) return false;
    if (!computed) ek_record_fault(error, result);
    return !result->failed || ek_fail_memory(error);
}
