#include "runtime/jobs/attempt.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text/text.h"
#include "runtime/decode.h"
#include "runtime/store/checkpoint.h"

enum { MAX_CRASHES = 3, MAX_KILLS = 5 };

struct ek_attempt {
    const ek_jobs_options *options;
    ek_job_record job;
    ek_work work;
    void (*done)(void *owner, const ek_error *outcome);
    void *owner;
    ek_crash_note crash_note; /* the job, and how far it had got when this attempt began */
    ek_bytes documents[EK_JOB_DOCUMENT_COUNT];
    ek_bytes restored;
    ek_account memory;
    void *observed;
    ek_task task;
    ek_bytes preview; /* the loop's */
    double preview_until;

    pthread_mutex_t lock;  /* for the rest, which the loop reads during the work */
    ek_study *study;       /* NULL unless it is there to be read */
    ek_bytes last_records; /* of a study that stopped early */
};

ek_attempt *ek_attempt_new(const ek_job_record *job, const ek_jobs_options *options) {
    ek_attempt *attempt = malloc(sizeof *attempt);
    if (attempt == NULL) return NULL;
    *attempt =
        (ek_attempt){.options = options,
                     .job = *job,
                     .memory = ek_account_open(&(ek_budget){.memory = options->memory}, SIZE_MAX, "The job's result"),
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    return attempt;
}

void ek_attempt_free(ek_attempt *attempt) {
    if (attempt == NULL) return;
    for (size_t kind = 0; kind < EK_JOB_DOCUMENT_COUNT; kind++) ek_bytes_free(&attempt->documents[kind]);
    ek_bytes_free(&attempt->restored);
    ek_bytes_free(&attempt->last_records);
    ek_bytes_free(&attempt->preview);
    ek_account_close(&attempt->memory);
    free(attempt);
}

bool ek_attempt_load(ek_attempt *attempt, ek_store *store, ek_error *error) {
    return ek_store_read(store, &attempt->job, EK_JOB_REQUEST, NULL, &attempt->documents[EK_JOB_REQUEST], error) &&
           ek_store_read_checkpoint(store, attempt->job.number, &attempt->restored, error);
}

bool ek_attempt_has_checkpoint(const ek_attempt *attempt) { return attempt->restored.size > 0; }

/* On the pool. */

static bool is_worth_trying(const ek_attempt *attempt, ek_error *error) {
    if (ek_crashes_count(&attempt->crash_note) >= MAX_CRASHES)
        return ek_fail(error, EK_INTERNAL, NULL,
                       "This job crashed the server %d times without getting further, so it was given up. That is a "
                       "fault in Evenkeel: please report it, with the job's request.",
                       MAX_CRASHES);
    return attempt->job.kills < MAX_KILLS ||
           ek_fail(
               error, EK_BEYOND_SERVER, NULL,
               "The server was killed %d times just as this job had come to hold about %s MiB, so the job was given "
               "up. The machine or container has most likely run out of memory. Give it more, or ask for less, and "
               "set --max-memory below what it has.",
               MAX_KILLS, ek_grouped((uint64_t)attempt->job.kill_memory / EK_MIB).text);
}

/* A record that does not fit is skipped, and its work is done again. */
static void restore(ek_study *study, const ek_bytes *checkpoint) {
    ek_reader reader = {.data = checkpoint->data, .left = checkpoint->size};
    const uint8_t *record;
    size_t size;
    for (uint64_t key; ek_checkpoint_next(&reader, &key, &record, &size);) ek_study_restore(study, key, record, size);
}

static void publish_study(ek_attempt *attempt, ek_study *study) {
    pthread_mutex_lock(&attempt->lock);
    attempt->study = study;
    pthread_mutex_unlock(&attempt->lock);
}

static bool begin(ek_work *work, const ek_budget *budget, ek_study **study, ek_error *error) {
    ek_attempt *attempt = work->owner;
    if (!is_worth_trying(attempt, error)) return false;
    const ek_jobs_options *options = attempt->options;
    ek_bytes *request = &attempt->documents[EK_JOB_REQUEST];
    ek_study_options study_options = {.limits = ek_job_limits,
                                      .memory = options->memory,
                                      .started = work->started,
                                      .workers = options->workers,
                                      .simd = options->simd};
    ek_wire_input input = {.body = ek_bytes_text(request), .body_size = request->size, .is_stored = true};
    ek_decoded decoded;
    *study = ek_decode_study(EK_TASK_IN_REQUEST, &input, budget, &study_options, &decoded, error);
    if (*study == NULL) return false;
    attempt->task = decoded.request->task;
    restore(*study, &attempt->restored);
    ek_bytes_free(&attempt->restored);
    publish_study(attempt, *study);
    if (options->observer.started != NULL)
        attempt->observed = options->observer.started(options->observer.context, *study, attempt->job.id, input.body);
    return true;
}

static bool encode(ek_attempt *attempt, const ek_result *result, ek_format format, const ek_budget *budget,
                   ek_error *error) {
    ek_bytes *out = &attempt->documents[format == EK_FORMAT_CSV ? EK_JOB_CSV : EK_JOB_RESULT];
    if (ek_wire_encode_result(result, format, budget, out, error) &&
        ek_account_charge(&attempt->memory, out->size, error))
        return true;
    ek_bytes_free(out);
    return false;
}

/* The CSV is made now, so that a later release serves the same bytes. It is much the smaller, and is kept even when
 * the JSON is past the limit. */
static bool encode_result(ek_attempt *attempt, const ek_result *result, const ek_budget *times, ek_error *error) {
    ek_budget budget = ek_budget_within(times, ek_job_limits, attempt->options->memory);
    bool has_csv = ek_wire_offers_csv(attempt->task);
    if (has_csv && !encode(attempt, result, EK_FORMAT_CSV, &budget, error)) return false;
    if (encode(attempt, result, EK_FORMAT_JSON, &budget, error)) return true;
    if (has_csv) ek_error_append(error, " The rows are kept as CSV: GET /v1/jobs/%s?format=csv.", attempt->job.id);
    return false;
}

static void withdraw_study(ek_attempt *attempt, bool keeps_records) {
    pthread_mutex_lock(&attempt->lock);
    if (keeps_records) ek_study_checkpoint(attempt->study, ek_checkpoint_add, &attempt->last_records);
    attempt->study = NULL;
    pthread_mutex_unlock(&attempt->lock);
}

static bool conclude(ek_work *work, const ek_budget *budget, ek_study *study, ek_error *error) {
    ek_attempt *attempt = work->owner;
    const ek_job_observer *observer = &attempt->options->observer;
    if (observer->stopping != NULL) observer->stopping(observer->context, attempt->observed);
    const ek_result *reply = ek_study_result(study, error);
    bool succeeded = reply != NULL && encode_result(attempt, reply, budget, error);
    withdraw_study(attempt, !succeeded);
    ek_study_free(study);
    return succeeded;
}

/* On the loop. */

static void on_work_done(ek_work *work) {
    ek_attempt *attempt = work->owner;
    attempt->done(attempt->owner, &work->error);
}

void ek_attempt_start(ek_attempt *attempt, void (*done)(void *owner, const ek_error *outcome), void *owner) {
    snprintf(attempt->crash_note.line, sizeof attempt->crash_note.line, "%s %.17g\n", attempt->job.id,
             ek_attempt_has_checkpoint(attempt) ? attempt->job.progress : 0);
    attempt->done = done;
    attempt->owner = owner;
    attempt->work = (ek_work){.begin = begin,
                              .conclude = conclude,
                              .done = on_work_done,
                              .owner = attempt,
                              .is_job = true,
                              .crash_note = &attempt->crash_note,
                              .started = ek_now()};
    ek_scheduler_submit(attempt->options->scheduler, &attempt->work);
}

void ek_attempt_stop(ek_attempt *attempt) {
    ek_error reason;
    ek_fail(&reason, EK_CANCELLED, NULL, "The job was stopped.");
    ek_scheduler_cancel(attempt->options->scheduler, &attempt->work, &reason);
}

double ek_attempt_progress(ek_attempt *attempt) {
    pthread_mutex_lock(&attempt->lock);
    double progress = attempt->study != NULL ? ek_study_progress(attempt->study) : 0;
    pthread_mutex_unlock(&attempt->lock);
    return progress;
}

/* It is kept for a while, so that however many clients watch, it takes little of the loop's time. */
const char *ek_attempt_preview(ek_attempt *attempt) {
    static const double shortest_life = 0.15, life_per_cost = 50;
    if (ek_now() < attempt->preview_until) return ek_bytes_text(&attempt->preview);
    double began = ek_thread_seconds();
    ek_arena arena = {0};
    pthread_mutex_lock(&attempt->lock);
    const ek_value *figures = attempt->study != NULL ? ek_study_preview(attempt->study, false, &arena) : NULL;
    pthread_mutex_unlock(&attempt->lock);
    if (figures != NULL && !arena.failed) {
        ek_bytes_free(&attempt->preview);
        ek_wire_json(figures, &attempt->preview);
    }
    ek_arena_free(&arena);
    attempt->preview_until = ek_now() + fmax(shortest_life, life_per_cost * (ek_thread_seconds() - began));
    return ek_bytes_text(&attempt->preview);
}

int64_t ek_attempt_memory(const ek_attempt *attempt) { return attempt->work.held_bytes; }

void ek_attempt_checkpoint(ek_attempt *attempt, ek_bytes *records) {
    pthread_mutex_lock(&attempt->lock);
    if (attempt->study != NULL) ek_study_checkpoint(attempt->study, ek_checkpoint_add, records);
    ek_bytes *last = &attempt->last_records;
    if (last->size > 0 && !last->failed) ek_bytes_add(records, last->data, last->size);
    ek_bytes_free(last);
    pthread_mutex_unlock(&attempt->lock);
}

ek_job_status ek_attempt_end(ek_attempt *attempt, const ek_error *outcome, double progress) {
    bool succeeded = outcome->code == EK_OK;
    if (!succeeded) ek_wire_problem(outcome, &attempt->documents[EK_JOB_ERROR]);
    attempt->job.status = succeeded ? EK_JOB_DONE : EK_JOB_FAILED;
    attempt->job.progress = succeeded ? 1 : progress;
    return attempt->job.status;
}

bool ek_attempt_save(ek_attempt *attempt, ek_store *store, ek_error *error) {
    return ek_store_end(store, &attempt->job, attempt->documents, error);
}

size_t ek_attempt_document_bytes(const ek_attempt *attempt) { return attempt->memory.held; }
