/* The studies that a worker has made from servers' requests. Its threads share them, so a script is loaded, and a state
 * graph explored, once a job. Any thread may call these. */
#ifndef EK_RUNTIME_CLUSTER_SHELF_H
#define EK_RUNTIME_CLUSTER_SHELF_H

#include <pthread.h>

#include "runtime/cluster/link.h"

typedef struct ek_shelved_job ek_shelved_job;

/* Fill in the first part, and zero the rest. */
typedef struct {
    pthread_mutex_t lock;
    const ek_link *link;
    ek_study_options options;

    ek_shelved_job *jobs;
} ek_shelf;

/* Keeps the topic's job on the shelf until it is put back. NULL without memory. */
ek_shelved_job *ek_shelf_take(ek_shelf *shelf, const ek_topic *topic);
void ek_shelf_put_back(ek_shelf *shelf, ek_shelved_job *job);

/* The job's study, for which the first caller fetches the request. EK_CANCELLED means that the job is over. */
ek_study *ek_shelf_study(ek_shelf *shelf, ek_shelved_job *job, ek_error *error);

/* Stops the work on the topic's job, or on every job for NULL. */
void ek_shelf_cancel(ek_shelf *shelf, const ek_topic *topic);

/* Frees the jobs that nobody holds, if they are cancelled or have been idle for this long. */
void ek_shelf_tidy(ek_shelf *shelf, double idle_seconds);

#endif
