#include "runtime/jobs/jobs.h"

#include <stdlib.h>

typedef struct {
    ek_job_queue *queue;
    bool was_interrupted, lacked_memory;
    unsigned count;
} recovery;

static void resume(void *context, const ek_job_record *record) {
    recovery *self = context;
    self->lacked_memory |= !ek_job_queue_add(self->queue, record, self->was_interrupted);
    self->count++;
}

/* The store's thread has had no call yet, so the loop may use the store. */
static bool recover(ek_jobs *jobs, ek_error *error) {
    recovery found = {.queue = jobs->queue};
    if (!ek_store_recover(jobs->store, &found.was_interrupted, resume, &found, error)) return false;
    if (found.lacked_memory) return ek_fail_memory(error);
    ek_crashes_watch(ek_store_folder(jobs->store));
    if (found.count == 0) ek_crashes_forget();
    if (found.count > 0)
        ek_log_line(jobs->log, "event=jobs_resumed count=%u last_stop=%s", found.count,
                    found.was_interrupted ? "unclean" : "clean");
    return true;
}

static void free_jobs(ek_jobs *jobs) {
    if (jobs->queue != NULL) ek_job_queue_close(jobs->queue);
    if (jobs->thread != NULL) ek_store_thread_close(jobs->thread);
    ek_store_close(jobs->store);
    free(jobs);
}

ek_jobs *ek_jobs_open(ek_store *store, const ek_jobs_options *options, ek_error *error) {
    ek_jobs *jobs = malloc(sizeof *jobs);
    if (jobs == NULL) {
        ek_store_close(store);
        ek_fail_memory(error);
        return NULL;
    }
    *jobs = (ek_jobs){
        .log = options->log, .store = store, .thread = ek_store_thread_new(options->loop, store, options->log, error)};
    if (jobs->thread != NULL) {
        jobs->queue = ek_job_queue_new(jobs->thread, options);
        if (jobs->queue != NULL ? recover(jobs, error) : ek_fail_memory(error)) return jobs;
    }
    free_jobs(jobs);
    return NULL;
}

bool ek_jobs_are_idle(const ek_jobs *jobs) {
    return ek_job_queue_count(jobs->queue).at_work == 0 && ek_store_thread_is_idle(jobs->thread);
}

void ek_jobs_close(ek_jobs *jobs) {
    ek_error error;
    if (!ek_store_release(jobs->store, &error))
        ek_log_line(jobs->log, "event=store_failed detail=\"%s\"", ek_log_value(error.detail).text);
    free_jobs(jobs);
}
