/* Work that outlives its client and the server. The store is the truth about every job, and the queue keeps the live
 * ones moving. Call everything on the loop's thread. */
#ifndef EK_RUNTIME_JOBS_JOBS_H
#define EK_RUNTIME_JOBS_JOBS_H

#include "runtime/jobs/queue.h"

typedef struct {
    ek_log *log;
    ek_store *store;
    ek_store_thread *thread;
    ek_job_queue *queue;
    unsigned arriving; /* new jobs on their way to the disk */
} ek_jobs;

/* Takes `store`, even on failure, and resumes its unfinished jobs. */
ek_jobs *ek_jobs_open(ek_store *store, const ek_jobs_options *options, ek_error *error);

/* To stop: pause the queue, run the loop until ek_jobs_are_idle, and then close. */
bool ek_jobs_are_idle(const ek_jobs *jobs);
void ek_jobs_close(ek_jobs *jobs);

#endif
