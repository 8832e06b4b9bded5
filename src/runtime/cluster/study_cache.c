#include "runtime/cluster/study_cache.h"

#include <inttypes.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/decode.h"

/* A body of 1 MiB grows when its script is escaped for JSON, but never this much. */
enum { MAX_REQUEST_BYTES = 16 << 20 };
static const double CHUNK_SECONDS = 5;

struct ek_cached_job {
    ek_cached_job *next;
    ek_batch_id id;
    unsigned references;
    double used_at;
    atomic_bool is_cancelled;
    pthread_mutex_t loading;
    ek_study *study; /* set under both locks */
};

static bool is_job_of(const ek_cached_job *job, const ek_batch_id *id) {
    return job->id.job == id->job && strcmp(job->id.server, id->server) == 0;
}

ek_cached_job *ek_study_cache_acquire(ek_study_cache *cache, const ek_batch_id *id) {
    pthread_mutex_lock(&cache->lock);
    ek_cached_job *job = cache->jobs;
    while (job != NULL && (job->is_cancelled || !is_job_of(job, id))) job = job->next;
    if (job == NULL && (job = malloc(sizeof *job)) != NULL) {
        *job = (ek_cached_job){.next = cache->jobs, .id = *id, .loading = PTHREAD_MUTEX_INITIALIZER};
        cache->jobs = job;
    }
    if (job != NULL) job->references++;
    pthread_mutex_unlock(&cache->lock);
    return job;
}

void ek_study_cache_release(ek_study_cache *cache, ek_cached_job *job) {
    pthread_mutex_lock(&cache->lock);
    job->references--;
    job->used_at = ek_now();
    pthread_mutex_unlock(&cache->lock);
}

static bool fail_as_over(ek_error *error) { return ek_fail(error, EK_CANCELLED, NULL, "The job is over."); }

/* Sets `*total` to the size of the whole request. */
static bool fetch_chunk(const ek_broker *broker, const ek_batch_id *id, ek_bytes *request, uint64_t *total,
                        ek_error *error) {
    ek_bytes query = {0};
    ek_message_begin(&query, EK_MESSAGE_FETCH, id);
    ek_pack_unsigned(&query, request->size);
    natsMsg *reply;
    ek_message answer;
    bool is_answered = ek_broker_request(broker, id, &query, CHUNK_SECONDS, &reply, &answer);
    *total = ek_unpack_unsigned(&answer.body);
    bool is_chunk = is_answered && answer.kind == EK_MESSAGE_CHUNK && !answer.body.failed && answer.body.left > 0 &&
                    *total <= MAX_REQUEST_BYTES;
    if (is_chunk) ek_bytes_add(request, answer.body.data, answer.body.left);
    natsMsg_Destroy(reply);
    ek_bytes_free(&query);
    if (is_chunk) return !request->failed || ek_fail_memory(error);
    if (is_answered && answer.kind == EK_MESSAGE_JOB_OVER) return fail_as_over(error);
    return ek_fail(error, EK_INTERNAL, NULL, "The server did not send the job's request.");
}

/* It comes in chunks, since it may be larger than a message. */
static bool fetch_request(const ek_broker *broker, const ek_cached_job *job, ek_bytes *request, ek_error *error) {
    for (uint64_t total = 1; request->size < total;) {
        if (job->is_cancelled) return fail_as_over(error);
        if (!fetch_chunk(broker, &job->id, request, &total, error)) return false;
    }
    return true;
}

static void cancel_study(ek_cached_job *job) {
    ek_error reason;
    fail_as_over(&reason);
    if (job->study != NULL) ek_study_cancel(job->study, &reason);
}

static void load(ek_study_cache *cache, ek_cached_job *job, ek_error *error) {
    ek_bytes request = {0};
    ek_study *study = NULL;
    ek_decoded decoded;
    if (fetch_request(cache->broker, job, &request, error)) {
        ek_wire_input input = {.body = ek_bytes_text(&request), .body_size = request.size, .is_stored = true};
        study = ek_decode_study(EK_TASK_IN_REQUEST, &input, &(ek_budget){.cancelled = &job->is_cancelled},
                                &cache->options, &decoded, error);
    }
    ek_bytes_free(&request);
    if (study == NULL) return;
    ek_log_line(cache->broker->log, "event=job_joined server=%s number=%" PRIu64 " task=%s", job->id.server,
                job->id.job, ek_task_names[decoded.request->task]);
    pthread_mutex_lock(&cache->lock);
    job->study = study;
    if (job->is_cancelled) cancel_study(job);
    pthread_mutex_unlock(&cache->lock);
}

ek_study *ek_study_cache_load(ek_study_cache *cache, ek_cached_job *job, ek_error *error) {
    pthread_mutex_lock(&job->loading);
    if (job->study == NULL) load(cache, job, error);
    ek_study *study = job->study;
    pthread_mutex_unlock(&job->loading);
    return study;
}

void ek_study_cache_cancel(ek_study_cache *cache, const ek_batch_id *id) {
    pthread_mutex_lock(&cache->lock);
    for (ek_cached_job *job = cache->jobs; job != NULL; job = job->next) {
        if (id != NULL && !is_job_of(job, id)) continue;
        job->is_cancelled = true;
        cancel_study(job);
    }
    pthread_mutex_unlock(&cache->lock);
}

void ek_study_cache_evict(ek_study_cache *cache, double idle_seconds) {
    ek_cached_job *spent = NULL;
    pthread_mutex_lock(&cache->lock);
    for (ek_cached_job **place = &cache->jobs; *place != NULL;) {
        ek_cached_job *job = *place;
        if (job->references > 0 || (!job->is_cancelled && ek_now() - job->used_at < idle_seconds)) {
            place = &job->next;
            continue;
        }
        *place = job->next;
        job->next = spent;
        spent = job;
    }
    pthread_mutex_unlock(&cache->lock);
    if (spent == NULL) return;
    for (ek_cached_job *next; spent != NULL; spent = next) {
        next = spent->next;
        ek_study_free(spent->study);
        pthread_mutex_destroy(&spent->loading);
        free(spent);
    }
    malloc_trim(0); /* or each thread's arena would keep much of it */
}
