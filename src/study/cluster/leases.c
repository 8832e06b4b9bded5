#include "study/cluster/leases.h"

static bool lease_blocks(ek_dispatcher *dispatcher, uint64_t blocks, ek_unit *unit) {
    for (ek_active_trial *active = dispatcher->active; active != NULL; active = active->next) {
        if (active->phase != EK_PHASE_PLAYING || !ek_blocks_are_left(&active->blocks) ||
            active->description.size > EK_MAX_LEASED_DESCRIPTION)
            continue;
        *unit = ek_dispatcher_unit(dispatcher, EK_UNIT_BLOCKS, active->index);
        return ek_blocks_take(&active->blocks, blocks > 0 ? blocks : 1, true, &unit->first, &unit->count);
    }
    return false;
}

/* A trial that is large, or half done, has to be opened here before its blocks can be leased. */
static bool lease_trial(ek_dispatcher *dispatcher, ek_unit *unit) {
    ek_trial_list *trials = &dispatcher->trials;
    for (size_t index = ek_trial_list_next(trials); index < trials->count; index++) {
        ek_listed_trial *trial = &trials->items[index];
        if (trial->state != EK_TRIAL_WAITING || ek_saved_progress(&dispatcher->saved, trial->description).size > 0)
            continue;
        if (trial->stays_local || trial->description.size > EK_MAX_LEASED_DESCRIPTION) return false;
        trial->state = EK_TRIAL_LEASED;
        *unit = ek_dispatcher_unit(dispatcher, EK_UNIT_TRIAL, index);
        return true;
    }
    return false;
}

bool ek_lease_unit(ek_dispatcher *dispatcher, uint64_t blocks, ek_unit *unit) {
    if (dispatcher->ended || dispatcher->trials.count == 0) return false;
    return lease_blocks(dispatcher, blocks, unit) || (!dispatcher->plan.is_single && lease_trial(dispatcher, unit));
}

bool ek_find_warm_up_unit(const ek_dispatcher *dispatcher, ek_unit *unit) {
    const ek_active_trial *active = dispatcher->active;
    bool is_preparing = !dispatcher->ended && dispatcher->trials.count == 1 && dispatcher->plan.is_single &&
                        ek_tasks[dispatcher->plan.request->task]->method == EK_METHOD_SIMULATION &&
                        dispatcher->trials.items[0].state == EK_TRIAL_TAKEN &&
                        (active == NULL || active->phase == EK_PHASE_PREPARING);
    if (is_preparing) *unit = ek_dispatcher_unit(dispatcher, EK_UNIT_BLOCKS, 0);
    return is_preparing;
}

static bool is_leased(const ek_dispatcher *dispatcher, const ek_unit *unit) {
    if (dispatcher->ended || unit->trial >= dispatcher->trials.count) return false;
    if (unit->kind == EK_UNIT_TRIAL) return dispatcher->trials.items[unit->trial].state == EK_TRIAL_LEASED;
    const ek_active_trial *active = ek_dispatcher_find(dispatcher, unit->trial);
    return unit->kind == EK_UNIT_BLOCKS && active != NULL && active->phase == EK_PHASE_PLAYING &&
           ek_blocks_are_leased(&active->blocks, unit->first, unit->count);
}

void ek_end_lease(ek_dispatcher *dispatcher, const ek_unit *unit, bool stays_local) {
    if (!is_leased(dispatcher, unit)) return;
    if (unit->kind == EK_UNIT_TRIAL) {
        dispatcher->trials.items[unit->trial].stays_local = stays_local;
        ek_trial_list_put_back(&dispatcher->trials, unit->trial);
    } else {
        ek_blocks_give_back(&ek_dispatcher_find(dispatcher, unit->trial)->blocks, unit->first);
    }
}

static bool accept_trial(ek_dispatcher *dispatcher, const ek_unit *unit, ek_span result) {
    if (ek_record_kind_of(result) == EK_RECORD_LARGE && result.size == 1) {
        ek_end_lease(dispatcher, unit, true);
        return true;
    }
    uint64_t games = 0;
    if (!ek_is_ending_of(&dispatcher->trials.items[unit->trial], result, &games)) return false;
    dispatcher->games_played += games;
    ek_dispatcher_end_trial(dispatcher, unit->trial, result);
    return true;
}

static bool accept_blocks(ek_dispatcher *dispatcher, const ek_unit *unit, ek_span result) {
    ek_block_tracker *blocks = &ek_dispatcher_find(dispatcher, unit->trial)->blocks;
    ek_error fault;
    if (ek_read_fault(result, &fault)) {
        ek_blocks_fail(blocks, unit->first, &fault);
        return true;
    }
    ek_sample sample = {0};
    uint64_t count;
    bool fits = ek_read_sample(result, &count, &sample) && ek_blocks_fit(blocks, unit->first, unit->count, &sample);
    if (fits) {
        dispatcher->games_played += ek_sample_games(&sample);
        ek_blocks_fold(blocks, unit->first, &sample);
    }
    ek_sample_free(&sample);
    return fits;
}

ek_acceptance ek_accept_leased(ek_dispatcher *dispatcher, const ek_unit *unit, ek_span result) {
    if (!is_leased(dispatcher, unit)) return EK_NOT_LEASED;
    return (unit->kind == EK_UNIT_TRIAL ? accept_trial : accept_blocks)(dispatcher, unit, result) ? EK_ACCEPTED
                                                                                                  : EK_MALFORMED;
}
