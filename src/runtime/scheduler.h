/* The loop's side of the thread pool: it admits work, keeps the time limits of work that waits, and calls `done`.
 * Unless a comment says otherwise, call these on the loop's thread. */
#ifndef EK_RUNTIME_SCHEDULER_H
#define EK_RUNTIME_SCHEDULER_H

#include <uv.h>

#include "runtime/pool/thread_pool.h"

enum { EK_MAX_REQUESTS_AT_WORK = 64 };

typedef struct ek_scheduler ek_scheduler;

/* `memory` is what the work will share, or NULL. */
ek_scheduler *ek_scheduler_new(uv_loop_t *loop, unsigned workers, const ek_memory *memory, ek_error *error);

/* Call once all work is done. The scheduler frees itself as the loop runs on. */
void ek_scheduler_close(ek_scheduler *scheduler);

/* A direct request beyond EK_MAX_REQUESTS_AT_WORK waits a few seconds for a place, and then fails with EK_FULL. */
void ek_scheduler_submit(ek_scheduler *scheduler, ek_work *work);

/* Ends submitted work with `reason`, unless it has ended. */
void ek_scheduler_cancel(ek_scheduler *scheduler, ek_work *work, const ek_error *reason);

/* From any thread: a study has new units, or has ended, through something that the scheduler did not run. */
void ek_scheduler_wake(ek_scheduler *scheduler);

typedef struct {
    ek_thread_pool_figures pool;
    unsigned requests_at_work, requests_waiting;
} ek_scheduler_figures;

ek_scheduler_figures ek_scheduler_measure(ek_scheduler *scheduler);

#endif
