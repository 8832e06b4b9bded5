/* Who runs next: the scheduler's policy, with no thread, lock or clock of its own.
 *
 * Short requests have priority for two thirds of the time, so their wait does not depend on how many long ones there
 * are. The rest is shared by start-time fair queuing, so nothing starves, and work with long units gets no more than
 * work with short ones. While direct requests want the workers, all jobs together are due a ninth of the time. */
#ifndef EK_RUNTIME_POOL_RUN_QUEUE_H
#define EK_RUNTIME_POOL_RUN_QUEUE_H

#include "runtime/pool/work.h"

/* A thread takes units until its slice is over. One that is still in a unit at the second time is preempted. */
#define EK_SLICE_SECONDS 0.002
#define EK_PREEMPT_SECONDS 0.004

/* A thread's hold on one piece of work. A paused slice is in the middle of a unit, so it keeps its thread. */
typedef struct ek_slice {
    LIST_ENTRY(ek_slice) link;
    ek_work *work; /* NULL while the thread is idle */
    bool is_paused, has_priority;
    double started; /* or resumed */
    double seconds; /* that it ran before that */
    double weight;
} ek_slice;

typedef struct {
    unsigned workers;
    const ek_memory *memory; /* or NULL */
    ek_work_list active;
    unsigned requests, jobs;      /* among the active */
    LIST_HEAD(, ek_slice) slices; /* the newest first */
    unsigned running, paused;     /* among the slices */
    double virtual_time;          /* what a newcomer gets */
    double fair_seconds_due;      /* in return for slices that had priority */
} ek_run_queue;

void ek_run_queue_init(ek_run_queue *queue, unsigned workers, const ek_memory *memory);

void ek_run_queue_add(ek_run_queue *queue, ek_work *work);
void ek_run_queue_remove(ek_run_queue *queue, ek_work *work);

/* Whether one more slice may run. */
bool ek_run_queue_has_free_worker(const ek_run_queue *queue, double now);

typedef struct {
    ek_work *work;    /* NULL for nothing */
    ek_slice *paused; /* the slice to resume, or NULL for a new one */
    bool has_priority;
} ek_run_choice;

/* Without `has_thread`, it chooses among paused slices alone. */
ek_run_choice ek_run_queue_choose(const ek_run_queue *queue, bool has_thread);

/* `slice` is the choice's paused one, or else an idle one. */
void ek_run_queue_start(ek_run_queue *queue, ek_run_choice choice, ek_slice *slice, double now);
void ek_run_queue_pause(ek_run_queue *queue, ek_slice *slice, double now);
void ek_run_queue_stop(ek_run_queue *queue, ek_slice *slice, double now);

/* A running slice that should end early for a request that has just come, or NULL. */
ek_slice *ek_run_queue_victim(const ek_run_queue *queue);

#endif
