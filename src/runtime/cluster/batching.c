#include "runtime/cluster/batching.h"

#include <math.h>

/* A batch costs the server a fraction of a millisecond, and a job may wait for its last one. So a young job, which may
 * be about to end, has short batches, and an old one has batches that make the cost a thousandth. */
static const double SHORTEST_BATCH_SECONDS = 0.04, USUAL_BATCH_SECONDS = 0.25, SHARE_OF_AGE = 0.1;
static const double MAX_BATCHES_PER_SECOND = 1000;
static const double FIRST_PAUSE_SECONDS = 0.1, LONGEST_PAUSE_SECONDS = 30, LEAST_UNIT_SECONDS = 1e-5;

double ek_batching_seconds(const ek_batching *batching, uint64_t threads, double now) {
    double by_age = fmin(fmax((now - batching->began) * SHARE_OF_AGE, SHORTEST_BATCH_SECONDS), USUAL_BATCH_SECONDS);
    return fmax(by_age, (double)threads / MAX_BATCHES_PER_SECOND);
}

/* A unit of unknown cost goes alone: a block may be one game of a slow search. */
double ek_batching_fill(ek_batching *batching, ek_study *study, double seconds, size_t room, ek_batch *batch) {
    double block = batching->block_seconds > 0 ? batching->block_seconds : seconds;
    double trial = batching->trial_seconds > 0 ? batching->trial_seconds : seconds;
    double planned = 0;
    batch->seconds = seconds;
    for (batch->count = 0; batch->count < EK_MAX_BATCH_UNITS && planned < seconds; batch->count++) {
        ek_unit *unit = &batch->units[batch->count];
        if (!ek_study_lease(study, (uint64_t)ceil((seconds - planned) / block), unit)) break;
        if (ek_packed_unit_size(unit) > room) {
            (batch->count > 0 ? ek_study_release_unit : ek_study_run_locally)(study, unit);
            if (batch->count == 0) ek_batching_note_failure(batching, ek_now());
            break;
        }
        room -= ek_packed_unit_size(unit);
        planned += unit->kind == EK_UNIT_TRIAL ? trial : block * (double)unit->count;
    }
    return planned;
}

void ek_batching_warm_up(ek_batching *batching, ek_study *study, uint64_t threads, size_t room, ek_batch *batch) {
    bool is_worth_it = ek_now() - batching->began > SHORTEST_BATCH_SECONDS && batching->warm_ups < threads;
    batch->count =
        is_worth_it && ek_study_warm_up_unit(study, &batch->units[0]) && ek_packed_unit_size(&batch->units[0]) <= room;
    batching->warm_ups += batch->count;
}

void ek_batching_note_success(ek_batching *batching, const ek_unit *unit, double seconds) {
    bool is_trial = unit->kind == EK_UNIT_TRIAL;
    double *known = is_trial ? &batching->trial_seconds : &batching->block_seconds;
    double measured = fmax(is_trial ? seconds : seconds / (double)unit->count, LEAST_UNIT_SECONDS);
    *known = *known > 0 ? (*known + measured) / 2 : measured;
    batching->failures = 0;
}

void ek_batching_note_failure(ek_batching *batching, double now) {
    batching->paused_until = now + fmin(FIRST_PAUSE_SECONDS * exp2(batching->failures++), LONGEST_PAUSE_SECONDS);
}
