#include "study/cluster/remote.h"

enum { MOST_BLOCKS_PER_TRIAL_UNIT = 256 }; /* about half a second */

ek_remote ek_remote_open(const ek_request *request, bool simd) {
    return (ek_remote){.request = request, .simd = simd, .lock = PTHREAD_MUTEX_INITIALIZER};
}

void ek_remote_close(ek_remote *remote) {
    for (ek_active_trial *active = remote->active, *next; active != NULL; active = next) {
        next = active->next;
        ek_active_trial_free(active);
    }
    pthread_mutex_destroy(&remote->lock);
}

/* Gives a trial that has its result, or is ready to play. */
static ek_active_trial *prepare(const ek_remote *remote, ek_span description, const ek_budget *budget,
                                ek_error *error) {
    ek_active_trial *active = ek_active_trial_start(remote->request, description, NULL, remote->simd, budget, error);
    if (active == NULL || !ek_active_trial_prepare_alone(active, budget, error)) {
        ek_active_trial_free(active);
        return NULL;
    }
    if (active->trial.result == NULL) ek_active_trial_enter_phase(active, NULL);
    return active;
}

static bool play_whole(ek_active_trial *active, const ek_budget *budget, ek_error *error) {
    ek_block_tracker *blocks = &active->blocks;
    while (!blocks->finished) {
        uint64_t first, count;
        ek_sample sample = {0};
        if (!ek_blocks_take(blocks, 1, false, &first, &count)) return ek_fail_memory(error);
        bool played = ek_blocks_play(blocks, first, count, &sample, budget, error);
        if (played) ek_blocks_fold(blocks, first, &sample);
        ek_sample_free(&sample);
        if (!played) return false;
    }
    return ek_active_trial_conclude(active, budget, error);
}

/* Where its players took long to prepare, the trial is finished here, since every other machine would repeat that. */
static bool is_too_large(const ek_active_trial *active, double seconds_to_prepare) {
    static const double block_seconds = 0.002;
    double blocks = ek_blocks_expected_games(&active->blocks) / (double)active->trial.block_games;
    return active->trial.spec.seconds > 0 ||
           blocks > MOST_BLOCKS_PER_TRIAL_UNIT + 4 * seconds_to_prepare / block_seconds;
}

static bool compute_trial(const ek_remote *remote, ek_span description, ek_bytes *result, const ek_budget *budget,
                          ek_error *error) {
    double began = ek_now();
    ek_active_trial *active = prepare(remote, description, budget, error);
    if (active == NULL) return false;
    bool computed = true;
    if (active->trial.type->code_result == NULL) {
        computed = ek_fail(error, EK_INTERNAL, NULL, "A trial of this kind is never leased.");
    } else if (active->trial.result == NULL && is_too_large(active, ek_now() - began)) {
        ek_record_large(result);
    } else {
        computed = active->trial.result != NULL || play_whole(active, budget, error);
        if (computed) ek_record_result(&active->trial, active->blocks.games_back, result);
    }
    ek_active_trial_free(active);
    return computed;
}

/* Keeps the newest idle one, since the blocks of two rows overlap as one ends and the next begins. */
static void drop_idle_trials(ek_remote *remote) {
    bool has_kept_one = false;
    for (ek_active_trial **link = &remote->active; *link != NULL;) {
        ek_active_trial *active = *link;
        if (active->users > 0 || !has_kept_one) {
            has_kept_one = has_kept_one || active->users == 0;
            link = &active->next;
        } else {
            *link = active->next;
            ek_active_trial_free(active);
        }
    }
}

static ek_active_trial *acquire(ek_remote *remote, ek_span description, const ek_budget *budget, ek_error *error) {
    pthread_mutex_lock(&remote->lock);
    ek_active_trial *active = remote->active;
    while (active != NULL && !ek_spans_equal(active->description, description)) active = active->next;
    if (active == NULL) {
        drop_idle_trials(remote);
        active = prepare(remote, description, budget, error);
        if (active != NULL) {
            active->next = remote->active;
            remote->active = active;
        }
    }
    if (active != NULL) active->users++;
    pthread_mutex_unlock(&remote->lock);
    return active;
}

static void release(ek_remote *remote, ek_active_trial *active) {
    pthread_mutex_lock(&remote->lock);
    active->users--;
    pthread_mutex_unlock(&remote->lock);
}

static bool compute_blocks(ek_remote *remote, const ek_unit *unit, ek_bytes *result, const ek_budget *budget,
                           ek_error *error) {
    ek_active_trial *active = acquire(remote, (ek_span){unit->description, unit->description_size}, budget, error);
    if (active == NULL) return false;
    uint64_t blocks = active->blocks.schedule.blocks;
    ek_sample sample = {0};
    bool played = unit->first < blocks && unit->count <= blocks - unit->first
                      ? ek_blocks_play(&active->blocks, unit->first, unit->count, &sample, budget, error)
                      : ek_fail(error, EK_INTERNAL, NULL, "The trial has no such blocks.");
    if (played) ek_record_sample(unit->count, &sample, result);
    ek_sample_free(&sample);
    release(remote, active);
    return played;
}

bool ek_remote_compute(ek_remote *remote, const ek_unit *unit, ek_bytes *result, const ek_budget *budget,
                       ek_error *error) {
    if (unit->kind != EK_UNIT_TRIAL && unit->kind != EK_UNIT_BLOCKS)
        return ek_fail(error, EK_INTERNAL, NULL, "A unit of this kind is never leased.");
    bool computed =
        unit->kind == EK_UNIT_BLOCKS
            ? compute_blocks(remote, unit, result, budget, error)
            : compute_trial(remote, (ek_span){unit->description, unit->description_size}, result, budget, error);
    if (!computed && !ek_is_lasting_fault(error)) return false;
    if (!computed) ek_record_fault(error, result);
    return !result->failed || ek_fail_memory(error);
}
