#include "runtime/cluster/shelf.h"

#include <inttypes.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/decode.h"

/* A body of 1 MiB grows when its script is escaped for JSON, but never this much. */
enum { MOST_REQUEST_BYTES = 16 << 20 };
static const double PIECE_SECONDS = 5;

struct ek_shelved_job {
    ek_shelved_job *next;
    ek_topic topic;
    unsigned holders;
    double used_at;
    atomic_bool is_cancelled;
    pthread_mutex_t loading;
    ek_study *study; /* set under both locks */
};

static bool is_job_of(const ek_shelved_job *job, const ek_topic *topic) {
    return job->topic.job == topic->job && strcmp(job->topic.server, topic->server) == 0;
}

ek_shelved_job *ek_shelf_take(ek_shelf *shelf, const ek_topic *topic) {
    pthread_mutex_lock(&shelf->lock);
    ek_shelved_job *job = shelf->jobs;
    while (job != NULL && (job->is_cancelled || !is_job_of(job, topic))) job = job->next;
    if (job == NULL && (job = malloc(sizeof *job)) != NULL) {
        *job = (ek_shelved_job){.next = shelf->jobs, .topic = *topic, .loading = PTHREAD_MUTEX_INITIALIZER};
        shelf->jobs = job;
    }
    if (job != NULL) job->holders++;
    pthread_mutex_unlock(&shelf->lock);
    return job;
}

void ek_shelf_put_back(ek_shelf *shelf, ek_shelved_job *job) {
    pthread_mutex_lock(&shelf->lock);
    job->holders--;
    job->used_at = ek_now();
    pthread_mutex_unlock(&shelf->lock);
}

static bool fail_as_over(ek_error *error) { return ek_fail(error, EK_CANCELLED, NULL, "The job is over."); }

/* Sets `*total` to the size of the whole request. */
static bool fetch_piece(const ek_link *link, const ek_topic *topic, ek_bytes *request, uint64_t *total,
                        ek_error *error) {
    ek_bytes question = {0};
    ek_message_begin(&question, EK_SAY_ASK, topic);
    ek_pack_unsigned(&question, request->size);
    natsMsg *reply;
    ek_message answer;
    bool is_answered = ek_link_ask(link, topic, &question, PIECE_SECONDS, &reply, &answer);
    *total = ek_unpack_unsigned(&answer.body);
    bool is_piece = is_answered && answer.kind == EK_SAY_PIECE && !answer.body.failed && answer.body.left > 0 &&
                    *total <= MOST_REQUEST_BYTES;
    if (is_piece) ek_bytes_add(request, answer.body.data, answer.body.left);
    natsMsg_Destroy(reply);
    ek_bytes_free(&question);
    if (is_piece) return !request->failed || ek_fail_memory(error);
    if (is_answered && answer.kind == EK_SAY_JOB_OVER) return fail_as_over(error);
    return ek_fail(error, EK_INTERNAL, NULL, "The server did not send the job's request.");
}

/* It comes in pieces, since it may be larger than a message. */
static bool fetch_request(const ek_link *link, const ek_shelved_job *job, ek_bytes *request, ek_error *error) {
    for (uint64_t total = 1; request->size < total;) {
        if (job->is_cancelled) return fail_as_over(error);
        if (!fetch_piece(link, &job->topic, request, &total, error)) return false;
    }
    return true;
}

static void cancel_study(ek_shelved_job *job) {
    ek_error reason;
    fail_as_over(&reason);
    if (job->study != NULL) ek_study_cancel(job->study, &reason);
}

static void load(ek_shelf *shelf, ek_shelved_job *job, ek_error *error) {
    ek_bytes request = {0};
    ek_study *study = NULL;
    ek_decoded decoded;
    if (fetch_request(shelf->link, job, &request, error)) {
        ek_wire_input input = {.body = ek_bytes_text(&request), .body_size = request.size};
        study = ek_decode_study(EK_TASK_IN_REQUEST, &input, &(ek_budget){.cancelled = &job->is_cancelled},
                                &shelf->options, &decoded, error);
    }
    ek_bytes_free(&request);
    if (study == NULL) return;
    ek_log_line(shelf->link->log, "event=job_joined server=%s number=%" PRIu64 " task=%s", job->topic.server,
                job->topic.job, ek_task_names[decoded.request->task]);
    pthread_mutex_lock(&shelf->lock);
    job->study = study;
    if (job->is_cancelled) cancel_study(job);
    pthread_mutex_unlock(&shelf->lock);
}

ek_study *ek_shelf_study(ek_shelf *shelf, ek_shelved_job *job, ek_error *error) {
    pthread_mutex_lock(&job->loading);
    if (job->study == NULL) load(shelf, job, error);
    ek_study *study = job->study;
    pthread_mutex_unlock(&job->loading);
    return study;
}

void ek_shelf_cancel(ek_shelf *shelf, const ek_topic *topic) {
    pthread_mutex_lock(&shelf->lock);
    for (ek_shelved_job *job = shelf->jobs; job != NULL; job = job->next) {
        if (topic != NULL && !is_job_of(job, topic)) continue;
        job->is_cancelled = true;
        cancel_study(job);
    }
    pthread_mutex_unlock(&shelf->lock);
}

void ek_shelf_tidy(ek_shelf *shelf, double idle_seconds) {
    ek_shelved_job *spent = NULL;
    pthread_mutex_lock(&shelf->lock);
    for (ek_shelved_job **link = &shelf->jobs; *link != NULL;) {
        ek_shelved_job *job = *link;
        if (job->holders > 0 || (!job->is_cancelled && ek_now() - job->used_at < idle_seconds)) {
            link = &job->next;
            continue;
        }
        *link = job->next;
        job->next = spent;
        spent = job;
    }
    pthread_mutex_unlock(&shelf->lock);
    if (spent == NULL) return;
    for (ek_shelved_job *next; spent != NULL; spent = next) {
        next = spent->next;
        ek_study_free(spent->study);
        pthread_mutex_destroy(&spent->loading);
        free(spent);
    }
    malloc_trim(0); /* or each thread's arena would keep much of it */
}
