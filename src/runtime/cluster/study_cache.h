/* The studies that a worker has made from servers' requests. Its threads share them, so a script is loaded, and a state
 * graph explored, once a job. Any thread may call these. */
#ifndef EK_RUNTIME_CLUSTER_STUDY_CACHE_H
#define EK_RUNTIME_CLUSTER_STUDY_CACHE_H

#include <pthread.h>

#include "runtime/cluster/broker/connection.h"

typedef struct ek_cached_job ek_cached_job;

/* Fill in the first part, and zero the rest. */
typedef struct {
    pthread_mutex_t lock;
    const ek_broker *broker;
    ek_study_options options;

    ek_cached_job *jobs;
} ek_study_cache;

/* Keeps the batch's job in the cache until it is released. NULL without memory. */
ek_cached_job *ek_study_cache_acquire(ek_study_cache *cache, const ek_batch_id *id);
void ek_study_cache_release(ek_study_cache *cache, ek_cached_job *job);

/* The job's study, for which the first caller fetches the request. EK_CANCELLED means that the job is over. */
ek_study *ek_study_cache_load(ek_study_cache *cache, ek_cached_job *job, ek_error *error);

/* Stops the work on the batch's job, or on every job for NULL. */
void ek_study_cache_cancel(ek_study_cache *cache, const ek_batch_id *id);

/* Frees the jobs that nobody holds, if they are cancelled or have been idle for this long. */
void ek_study_cache_evict(ek_study_cache *cache, double idle_seconds);

#endif
