/* Opening, closing and counting. */
#include <stdlib.h>

#include "runtime/jobs/live.h"

typedef struct {
    ek_jobs *jobs;
    bool was_interrupted, lacked_memory;
    unsigned count;
} recovery;

/* Whatever killed the last server, such as too much work at once, should not kill this one. */
static void resume(void *context, const ek_job_record *record) {
    recovery *self = context;
    self->lacked_memory |= !ek_jobs_enlist(self->jobs, record, self->was_interrupted);
    self->count++;
}

static void free_jobs(ek_jobs *jobs) {
    ek_jobs_forget_all(jobs);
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
    *jobs = (ek_jobs){.options = *options, .store = store, .timer.data = jobs};
    recovery found = {.jobs = jobs};
    if (ek_store_recover(store, &found.was_interrupted, resume, &found, error) &&
        (!found.lacked_memory || ek_fail_memory(error)))
        jobs->thread = ek_store_thread_new(options->loop, store, error);
    if (jobs->thread == NULL) {
        free_jobs(jobs);
        return NULL;
    }
    ek_crashes_watch(ek_store_folder(store));
    if (found.count == 0) ek_crashes_forget();
    if (found.count > 0)
        ek_log_line(options->log, "event=jobs_resumed count=%u last_stop=%s", found.count,
                    found.was_interrupted ? "unclean" : "clean");
    uv_timer_init(options->loop, &jobs->timer);
    ek_jobs_stir(jobs);
    return jobs;
}

bool ek_jobs_are_still(const ek_jobs *jobs) {
    for (const ek_live_job *job = jobs->first; job != NULL; job = job->next)
        if (job->stage == EK_LIVE_WORKING) return false;
    return ek_store_thread_is_idle(jobs->thread);
}

static void on_timer_closed(uv_handle_t *timer) { free_jobs(timer->data); }

void ek_jobs_close(ek_jobs *jobs) {
    ek_store_thread_close(jobs->thread);
    ek_error error;
    if (!ek_store_release(jobs->store, &error)) ek_jobs_note_store_failure(jobs, &error);
    uv_close((uv_handle_t *)&jobs->timer, on_timer_closed);
}

ek_jobs_figures ek_jobs_measure(const ek_jobs *jobs) {
    ek_jobs_figures figures = jobs->totals;
    for (const ek_live_job *job = jobs->first; job != NULL; job = job->next) figures.by_status[job->record.status]++;
    return figures;
}
