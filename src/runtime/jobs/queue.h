/* The live jobs in memory: which run, and their way from the store through the pool and back. Call everything on the
 * loop's thread. */
#ifndef EK_RUNTIME_JOBS_QUEUE_H
#define EK_RUNTIME_JOBS_QUEUE_H

#include "runtime/jobs/options.h"
#include "runtime/store/store_thread.h"

enum { EK_MAX_RUNNING_JOBS = 16 };

typedef struct ek_job_queue ek_job_queue;

/* `thread` is borrowed. NULL without memory. */
ek_job_queue *ek_job_queue_new(ek_store_thread *thread, const ek_jobs_options *options);

/* Once no job is at work and the store's thread is idle. It frees itself as the loop runs on. */
void ek_job_queue_close(ek_job_queue *queue);

/* Puts a stored job at the back. It starts as the loop runs on. False without memory. */
bool ek_job_queue_add(ek_job_queue *queue, const ek_job_record *record, bool follows_unclean_stop);

/* The store has the job as cancelled: stops its work, if it is live. */
void ek_job_queue_cancel(ek_job_queue *queue, const char *id);

/* Checkpoints and stops the running jobs, and starts no more. */
void ek_job_queue_pause(ek_job_queue *queue);

/* What the store may not have yet. `note` says why the job is held up: a literal, or NULL. */
typedef struct {
    ek_job_record record;
    const char *note;
} ek_job_state;

/* False if the job is not live. */
bool ek_job_queue_find(ek_job_queue *queue, const char *id, ek_job_state *state);

/* As ek_attempt_preview, and "" unless the job is at work. */
const char *ek_job_queue_preview(ek_job_queue *queue, const char *id);

/* Appends an ek_job_state for each live job that has begun or is held up. */
void ek_job_queue_snapshot(ek_job_queue *queue, ek_bytes *states);

typedef struct {
    uint64_t by_status[EK_JOB_STATUS_COUNT]; /* live jobs now, and jobs that have ended since the server started */
    unsigned waiting, at_work;
} ek_job_counts;

ek_job_counts ek_job_queue_count(const ek_job_queue *queue);

#endif
