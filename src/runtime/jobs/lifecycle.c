/* Moves live jobs from stage to stage, on the loop's thread. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "runtime/jobs/live.h"
#include "wire/wire.h"

enum { TICK_MILLISECONDS = 100, MAX_CROWDINGS = 3 };
static const double CHECKPOINT_SECONDS = 1, FIRST_PAUSE_SECONDS = 0.25, LONGEST_PAUSE_SECONDS = 8;

static void start_due_jobs(ek_jobs *jobs);

void ek_jobs_note_store_failure(ek_jobs *jobs, const ek_error *failure) {
    static const double seconds_between_lines = 10;
    if (failure->code != EK_STORE_FAILED) return;
    jobs->totals.store_failures++;
    if (ek_now() < jobs->quiet_until) return;
    jobs->quiet_until = ek_now() + seconds_between_lines;
    ek_log_line(jobs->options.log, "event=store_failed detail=\"%s\"", failure->detail);
}

static void end_attempt(ek_live_job *job) {
    ek_job_attempt *attempt = job->attempt;
    job->attempt = NULL;
    job->stage = EK_LIVE_WAITING;
    if (attempt == NULL) return;
    for (size_t kind = 0; kind < EK_JOB_DOCUMENT_COUNT; kind++) ek_bytes_free(&attempt->documents[kind]);
    ek_bytes_free(&attempt->checkpoint);
    ek_account_close(&attempt->memory);
    free(attempt);
}

static void forget(ek_live_job *job) {
    ek_jobs *jobs = job->jobs;
    ek_live_job **link = &jobs->first;
    while (*link != job) link = &(*link)->next;
    *link = job->next;
    end_attempt(job);
    free(job);
}

/* The store has the job's last status. */
static void retire(ek_live_job *job) {
    ek_jobs *jobs = job->jobs;
    jobs->totals.by_status[job->record.status]++;
    ek_log_line(jobs->options.log, "event=job_ended job=%s status=%s", job->record.id,
                ek_job_status_names[job->record.status]);
    forget(job);
    start_due_jobs(jobs);
}

static void hold_up(ek_live_job *job, const char *note) {
    job->note = note;
    job->wait_until = ek_now() + fmin(FIRST_PAUSE_SECONDS * exp2(job->setbacks++), LONGEST_PAUSE_SECONDS);
}

/* Checkpoints. An update that fails is dropped: that only means more work to do again after a restart. */

typedef struct {
    ek_errand errand;
    ek_jobs *jobs;
    ek_job_record record;
    ek_bytes records;
} update;

static bool write_update(void *owner, ek_store *store, ek_error *error) {
    update *self = owner;
    if (self->records.failed) self->records.size = 0;
    return ek_store_update(store, &self->record, &self->records, error);
}

static void on_update_written(void *owner, const ek_error *failure) {
    update *self = owner;
    self->jobs->updates_out--;
    if (failure != NULL) ek_jobs_note_store_failure(self->jobs, failure);
    ek_bytes_free(&self->records);
    free(self);
}

/* Takes `records`. */
static void send_update(ek_live_job *job, ek_bytes *records) {
    update *self = malloc(sizeof *self);
    if (self == NULL) {
        ek_bytes_free(records);
        return;
    }
    *self = (update){.errand = {.run = write_update, .done = on_update_written, .owner = self},
                     .jobs = job->jobs,
                     .record = job->record,
                     .records = *records};
    *records = (ek_bytes){0};
    job->jobs->updates_out++;
    ek_store_thread_send(job->jobs->thread, &self->errand);
}

void ek_live_job_refresh_progress(ek_live_job *job) {
    if (job->stage != EK_LIVE_WORKING) return;
    pthread_mutex_lock(&job->attempt->lock);
    if (job->attempt->study != NULL)
        job->record.progress = fmax(job->record.progress, ek_study_progress(job->attempt->study));
    pthread_mutex_unlock(&job->attempt->lock);
}

/* The first ones come sooner, so that a server that keeps being killed still gets on. */
static void checkpoint(ek_live_job *job, double now) {
    ek_bytes records = {0};
    ek_live_job_refresh_progress(job);
    pthread_mutex_lock(&job->attempt->lock);
    if (job->attempt->study != NULL) ek_study_checkpoint(job->attempt->study, ek_checkpoint_add, &records);
    pthread_mutex_unlock(&job->attempt->lock);
    job->checkpoint_at = now + fmin(now - job->attempt->work.started, CHECKPOINT_SECONDS);
    if (records.size > 0 || records.failed) send_update(job, &records);
}

/* Saving the ending. Until the store has it, the job counts as running. */

static bool write_ending(void *owner, ek_store *store, ek_error *error) {
    ek_job_attempt *attempt = ((ek_live_job *)owner)->attempt;
    return ek_store_end(store, &attempt->record, attempt->documents, error);
}

static void on_ending_written(void *owner, const ek_error *failure) {
    ek_live_job *job = owner;
    bool was_cancelled = !ek_job_is_live(job->record.status);
    if (failure == NULL || was_cancelled) {
        if (!was_cancelled) job->record.status = job->attempt->record.status;
        retire(job);
        return;
    }
    ek_jobs_note_store_failure(job->jobs, failure);
    job->stage = EK_LIVE_UNSAVED;
    hold_up(job, "The work is finished, but the job store cannot be written: its disk may be full. The result is "
                 "kept, and is saved as soon as it can be.");
}

static void save_ending(ek_live_job *job) {
    job->stage = EK_LIVE_SAVING;
    job->attempt->errand = (ek_errand){.run = write_ending, .done = on_ending_written, .owner = job};
    ek_store_thread_send(job->jobs->thread, &job->attempt->errand);
}

/* Working. */

static void requeue(ek_live_job *job) {
    job->record.status = EK_JOB_QUEUED;
    send_update(job, &job->attempt->checkpoint);
    end_attempt(job);
    start_due_jobs(job->jobs);
}

/* The job's own memory has been given back by now. If little is in use, time after time, its own parts crowded each
 * other out, and waiting will never help. */
static bool may_find_memory_later(ek_live_job *job, ek_error *error) {
    ek_memory *memory = job->jobs->options.memory;
    bool was_alone = atomic_load(&memory->used) - job->attempt->memory.held < memory->capacity / 16;
    job->crowdings = was_alone ? job->crowdings + 1 : 0;
    return job->crowdings <= MAX_CROWDINGS ||
           ek_fail(error, EK_BEYOND_SERVER, NULL,
                   "This job needs more memory than the server has for all work, %s MiB (--max-memory). Ask for less, "
                   "or raise that limit.",
                   ek_grouped(memory->capacity / EK_MIB).text);
}

static void on_work_done(ek_work *work) {
    ek_live_job *job = work->owner;
    ek_job_attempt *attempt = job->attempt;
    if (!ek_job_is_live(job->record.status)) {
        retire(job);
    } else if (work->error.code == EK_CANCELLED && job->jobs->is_paused) {
        requeue(job);
    } else if (work->error.code == EK_FULL && may_find_memory_later(job, &work->error)) {
        job->takes_turns = true;
        hold_up(job, "Other work is using the server's memory (--max-memory). The job goes on when there is room.");
        requeue(job);
    } else {
        bool succeeded = work->error.code == EK_OK;
        if (!succeeded) ek_wire_problem(&work->error, &attempt->documents[EK_JOB_ERROR]);
        attempt->record.status = succeeded ? EK_JOB_DONE : EK_JOB_FAILED;
        attempt->record.progress = succeeded ? 1 : job->record.progress;
        save_ending(job);
    }
}

/* Loading. */

static bool read_job(void *owner, ek_store *store, ek_error *error) {
    ek_job_attempt *attempt = ((ek_live_job *)owner)->attempt;
    int64_t number = attempt->record.number;
    return ek_store_read(store, number, EK_JOB_REQUEST, NULL, &attempt->documents[EK_JOB_REQUEST], error) &&
           ek_store_read_checkpoint(store, number, &attempt->checkpoint, error);
}

static void start_work(ek_live_job *job) {
    ek_job_attempt *attempt = job->attempt;
    if (attempt->checkpoint.size == 0) job->record.progress = 0;
    job->stage = EK_LIVE_WORKING;
    job->record.status = EK_JOB_RUNNING;
    job->note = NULL;
    job->checkpoint_at = 0;
    send_update(job, &(ek_bytes){0});
    snprintf(attempt->crash_note.line, sizeof attempt->crash_note.line, "%s %.17g\n", job->record.id,
             job->record.progress);
    attempt->work = (ek_work){.begin = ek_job_begin,
                              .conclude = ek_job_conclude,
                              .done = on_work_done,
                              .owner = job,
                              .is_job = true,
                              .crash_note = &attempt->crash_note,
                              .started = ek_now()};
    ek_scheduler_submit(job->jobs->options.scheduler, &attempt->work);
}

static void on_job_read(void *owner, const ek_error *failure) {
    ek_live_job *job = owner;
    if (!ek_job_is_live(job->record.status)) {
        retire(job);
    } else if (failure != NULL) {
        ek_jobs_note_store_failure(job->jobs, failure);
        hold_up(job, "The job store cannot be read. The job starts when it can be.");
        end_attempt(job);
    } else if (job->jobs->is_paused) {
        end_attempt(job);
    } else {
        start_work(job);
    }
}

static void load(ek_live_job *job) {
    job->attempt = calloc(1, sizeof *job->attempt);
    if (job->attempt == NULL) return; /* the next tick tries again */
    *job->attempt = (ek_job_attempt){
        .errand = {.run = read_job, .done = on_job_read, .owner = job},
        .record = job->record,
        .memory = ek_account_open(&(ek_budget){.memory = job->jobs->options.memory}, SIZE_MAX, "The job's result"),
        .lock = PTHREAD_MUTEX_INITIALIZER};
    job->stage = EK_LIVE_LOADING;
    ek_store_thread_send(job->jobs->thread, &job->attempt->errand);
}

static void start_due_jobs(ek_jobs *jobs) {
    unsigned running = 0;
    bool turn_is_taken = false;
    for (const ek_live_job *job = jobs->first; job != NULL; job = job->next) {
        running += job->stage != EK_LIVE_WAITING;
        turn_is_taken |= job->stage != EK_LIVE_WAITING && job->takes_turns;
    }
    double now = ek_now();
    for (ek_live_job *job = jobs->first; job != NULL && running < EK_MAX_RUNNING_JOBS; job = job->next) {
        if (jobs->is_paused || job->stage != EK_LIVE_WAITING || now < job->wait_until) continue;
        if (job->takes_turns && turn_is_taken) continue;
        turn_is_taken |= job->takes_turns;
        running++;
        load(job);
    }
}

static void on_tick(uv_timer_t *timer) {
    ek_jobs *jobs = timer->data;
    double now = ek_now();
    bool disk_keeps_up = jobs->updates_out == 0;
    for (ek_live_job *job = jobs->first; job != NULL; job = job->next) {
        if (job->stage == EK_LIVE_WORKING && disk_keeps_up && now >= job->checkpoint_at) checkpoint(job, now);
        if (job->stage == EK_LIVE_UNSAVED && now >= job->wait_until) save_ending(job);
    }
    start_due_jobs(jobs);
    if (jobs->first == NULL) uv_timer_stop(timer);
}

bool ek_jobs_enlist(ek_jobs *jobs, const ek_job_record *record, bool takes_turns) {
    ek_live_job *job = malloc(sizeof *job), **link = &jobs->first;
    if (job == NULL) return false;
    *job = (ek_live_job){.jobs = jobs, .record = *record, .takes_turns = takes_turns};
    job->record.status = EK_JOB_QUEUED;
    while (*link != NULL) link = &(*link)->next;
    *link = job;
    return true;
}

void ek_jobs_stir(ek_jobs *jobs) {
    start_due_jobs(jobs);
    if (!jobs->is_paused && !uv_is_active((uv_handle_t *)&jobs->timer))
        uv_timer_start(&jobs->timer, on_tick, TICK_MILLISECONDS, TICK_MILLISECONDS);
}

ek_live_job *ek_jobs_find_live(ek_jobs *jobs, const char *id) {
    ek_live_job *job = jobs->first;
    while (job != NULL && strcasecmp(job->record.id, id) != 0) job = job->next;
    return job != NULL && ek_job_is_live(job->record.status) ? job : NULL;
}

static void stop_work(ek_live_job *job) {
    ek_error reason;
    ek_fail(&reason, EK_CANCELLED, NULL, "The job was stopped.");
    ek_live_job_refresh_progress(job);
    ek_scheduler_cancel(job->jobs->options.scheduler, &job->attempt->work, &reason);
}

/* In the other stages, the thread that has the job finds it cancelled on handing it back. */
void ek_live_job_drop(ek_live_job *job) {
    job->record.status = EK_JOB_CANCELLED;
    if (job->stage == EK_LIVE_WORKING)
        stop_work(job);
    else if (job->stage == EK_LIVE_WAITING || job->stage == EK_LIVE_UNSAVED)
        retire(job);
}

void ek_jobs_pause(ek_jobs *jobs) {
    jobs->is_paused = true;
    uv_timer_stop(&jobs->timer);
    for (ek_live_job *job = jobs->first; job != NULL; job = job->next) {
        if (job->stage == EK_LIVE_WORKING) stop_work(job);
        if (job->stage == EK_LIVE_UNSAVED) save_ending(job);
    }
}

void ek_jobs_forget_all(ek_jobs *jobs) {
    for (ek_live_job *job = jobs->first, *next; job != NULL; job = next) {
        next = job->next;
        end_attempt(job);
        free(job);
    }
    jobs->first = NULL;
}
