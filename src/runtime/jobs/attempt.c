/* The part of a job that runs on the pool: from the stored request to the documents that end it. */
#include "runtime/decode.h"
#include "runtime/jobs/live.h"

enum { MAX_CRASHES = 3 };

/* A record that does not fit is skipped, and its work is done again. */
static void restore(ek_study *study, const ek_bytes *checkpoint) {
    ek_reader reader = {.data = checkpoint->data, .left = checkpoint->size};
    const uint8_t *record;
    size_t size;
    for (uint64_t key; ek_checkpoint_next(&reader, &key, &record, &size);) ek_study_restore(study, key, record, size);
}

static void show_study(ek_job_attempt *attempt, ek_study *study) {
    pthread_mutex_lock(&attempt->lock);
    attempt->study = study;
    pthread_mutex_unlock(&attempt->lock);
}

bool ek_job_begin(ek_work *work, const ek_budget *budget, ek_study **study, ek_error *error) {
    ek_live_job *job = work->owner;
    ek_job_attempt *attempt = job->attempt;
    if (ek_crashes_count(&attempt->crash_note) >= MAX_CRASHES)
        return ek_fail(error, EK_INTERNAL, NULL,
                       "This job crashed the server %d times without getting further, so it was given up. That is a "
                       "fault in Evenkeel: please report it, with the job's request.",
                       MAX_CRASHES);
    const ek_jobs_options *options = &job->jobs->options;
    ek_bytes *request = &attempt->documents[EK_JOB_REQUEST];
    ek_study_options study_options = {.limits = ek_job_limits,
                                      .memory = options->memory,
                                      .started = work->started,
                                      .workers = options->workers,
                                      .simd = options->simd};
    ek_wire_input input = {.body = ek_bytes_text(request), .body_size = request->size};
    ek_decoded decoded;
    *study = ek_decode_study(EK_TASK_IN_REQUEST, &input, budget, &study_options, &decoded, error);
    if (*study == NULL) return false;
    attempt->task = decoded.request->task;
    restore(*study, &attempt->checkpoint);
    ek_bytes_free(&attempt->checkpoint);
    show_study(attempt, *study);
    if (options->observer.started != NULL)
        attempt->observed =
            options->observer.started(options->observer.context, *study, attempt->record.id, input.body);
    return true;
}

static bool encode(ek_job_attempt *attempt, const ek_value *reply, ek_job_document document, ek_error *error) {
    ek_bytes *out = &attempt->documents[document];
    ek_format format = document == EK_JOB_CSV ? EK_FORMAT_CSV : EK_FORMAT_JSON;
    if (ek_wire_encode(attempt->task, reply, format, ek_job_limits.reply_bytes, out, error) &&
        ek_account_charge(&attempt->memory, out->size, error))
        return true;
    ek_bytes_free(out);
    return false;
}

/* The CSV is made now, so that a later release serves the same bytes. It is much the smaller, and is kept even when
 * the JSON is past the limit. */
static bool encode_result(ek_job_attempt *attempt, const ek_value *reply, ek_error *error) {
    bool has_csv = ek_wire_offers_csv(attempt->task);
    if (has_csv && !encode(attempt, reply, EK_JOB_CSV, error)) return false;
    if (encode(attempt, reply, EK_JOB_RESULT, error)) return true;
    if (has_csv) ek_error_append(error, " The rows are kept as CSV: GET /v1/jobs/%s?format=csv.", attempt->record.id);
    return false;
}

bool ek_job_conclude(ek_work *work, const ek_budget *budget, ek_study *study, ek_error *error) {
    (void)budget;
    ek_live_job *job = work->owner;
    ek_job_attempt *attempt = job->attempt;
    const ek_job_observer *observer = &job->jobs->options.observer;
    if (observer->stopping != NULL) observer->stopping(observer->context, attempt->observed);
    const ek_value *reply = ek_study_reply(study, error);
    bool succeeded = reply != NULL && encode_result(attempt, reply, error);
    show_study(attempt, NULL);
    if (!succeeded) {
        ek_study_checkpoint(study, ek_checkpoint_add, &attempt->checkpoint);
    }
    ek_study_free(study);
    return succeeded;
}
