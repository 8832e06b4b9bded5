/* How much work goes into one of a job's batches, and when the job should lease nothing. Time decides only who computes
 * a unit, never what comes of it. */
#ifndef EK_RUNTIME_CLUSTER_BATCHING_H
#define EK_RUNTIME_CLUSTER_BATCHING_H

#include "runtime/cluster/broker/message.h"

typedef struct {
    double began;
    double block_seconds, trial_seconds; /* as workers have measured them of late; 0 until they have */
    double paused_until;
    unsigned failures; /* in a row */
    uint64_t warm_ups;
} ek_batching;

/* How long a batch should take now, with this many remote threads. */
double ek_batching_seconds(const ek_batching *batching, uint64_t threads, double now);

/* Leases units worth about `seconds` that fit in `room` bytes, and gives the time that they should take.
 * `batch->count` may be 0. */
double ek_batching_fill(ek_batching *batching, ek_study *study, double seconds, size_t room, ek_batch *batch);

/* While the server is slow to prepare a simulation, fills one batch for each remote thread that has it prepare too. */
void ek_batching_warm_up(ek_batching *batching, ek_study *study, uint64_t threads, size_t room, ek_batch *batch);

void ek_batching_note_success(ek_batching *batching, const ek_unit *unit, double seconds);

/* Pauses the job's leasing, for longer each time, so that its own threads get to the unit first. */
void ek_batching_note_failure(ek_batching *batching, double now);

#endif
