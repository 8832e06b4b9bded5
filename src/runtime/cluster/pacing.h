/* How much work goes into one of a job's batches, and when the job should lend nothing. Time decides only who computes
 * a unit, never what comes of it. */
#ifndef EK_RUNTIME_CLUSTER_PACING_H
#define EK_RUNTIME_CLUSTER_PACING_H

#include "runtime/cluster/message.h"

typedef struct {
    double began;
    double block_seconds, trial_seconds; /* as workers have measured them of late; 0 until they have */
    double paused_until;
    unsigned failures; /* in a row */
    uint64_t previews;
} ek_pacing;

/* How long a batch should take now, with this many remote threads. */
double ek_pacing_batch_seconds(const ek_pacing *pacing, uint64_t threads, double now);

/* Lends units worth about `seconds`, and gives the time that they should take. `batch->count` may be 0. */
double ek_pacing_fill(const ek_pacing *pacing, ek_study *study, double seconds, ek_batch *batch);

/* While the server is slow to prepare a simulation, fills one batch for each remote thread that has it prepare too. */
void ek_pacing_preview(ek_pacing *pacing, ek_study *study, uint64_t threads, double now, ek_batch *batch);

void ek_pacing_note_success(ek_pacing *pacing, const ek_unit *unit, double seconds);

/* Pauses the job's lending, for longer each time, so that its own threads get to the unit first. */
void ek_pacing_note_failure(ek_pacing *pacing, double now);

#endif
