#include "runtime/cluster/pacing.h"

#include <math.h>

/* A batch costs the server a fraction of a millisecond, and a job may wait for its last one. So a young job, which may
 * be about to end, has short batches, and an old one has batches that make the cost a thousandth. */
static const double SHORTEST_BATCH_SECONDS = 0.04, USUAL_BATCH_SECONDS = 0.25, SHARE_OF_AGE = 0.1;
static const double MOST_BATCHES_PER_SECOND = 1000;
static const double FIRST_PAUSE_SECONDS = 0.1, LONGEST_PAUSE_SECONDS = 30, LEAST_UNIT_SECONDS = 1e-5;

double ek_pacing_batch_seconds(const ek_pacing *pacing, uint64_t threads, double now) {
    double by_age = fmin(fmax((now - pacing->began) * SHARE_OF_AGE, SHORTEST_BATCH_SECONDS), USUAL_BATCH_SECONDS);
    return fmax(by_age, (double)threads / MOST_BATCHES_PER_SECOND);
}

/* A unit of unknown cost goes alone: a block may be one game of a slow search. */
double ek_pacing_fill(const ek_pacing *pacing, ek_study *study, double seconds, ek_batch *batch) {
    double block = pacing->block_seconds > 0 ? pacing->block_seconds : seconds;
    double trial = pacing->trial_seconds > 0 ? pacing->trial_seconds : seconds;
    double planned = 0;
    batch->seconds = seconds;
    for (batch->count = 0; batch->count < EK_MAX_BATCH_UNITS && planned < seconds; batch->count++) {
        ek_unit *unit = &batch->units[batch->count];
        if (!ek_study_lend(study, (uint64_t)ceil((seconds - planned) / block), unit)) break;
        planned += unit->kind == EK_UNIT_TRIAL ? trial : block * (double)unit->count;
    }
    return planned;
}

void ek_pacing_preview(ek_pacing *pacing, ek_study *study, uint64_t threads, double now, ek_batch *batch) {
    bool is_worth_it = now - pacing->began > SHORTEST_BATCH_SECONDS && pacing->previews < threads;
    batch->count = is_worth_it && ek_study_foresee(study, &batch->units[0]);
    pacing->previews += batch->count;
}

void ek_pacing_note_success(ek_pacing *pacing, const ek_unit *unit, double seconds) {
    bool is_trial = unit->kind == EK_UNIT_TRIAL;
    double *known = is_trial ? &pacing->trial_seconds : &pacing->block_seconds;
    double measured = fmax(is_trial ? seconds : seconds / (double)unit->count, LEAST_UNIT_SECONDS);
    *known = *known > 0 ? (*known + measured) / 2 : measured;
    pacing->failures = 0;
}

void ek_pacing_note_failure(ek_pacing *pacing, double now) {
    pacing->paused_until = now + fmin(FIRST_PAUSE_SECONDS * exp2(pacing->failures++), LONGEST_PAUSE_SECONDS);
}
