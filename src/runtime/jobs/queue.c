/* A job goes round this cycle until it ends:
 *
 *     WAITING -> LOADING (store) -> WORKING (pool) -> SAVING (store) -> gone
 *        ^----------------'--------------'              ^-> UNSAVED
 */
#include "runtime/jobs/queue.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "base/text/text.h"
#include "runtime/jobs/attempt.h"
#include "runtime/jobs/updates.h"

enum { TICK_MILLISECONDS = 50, MAX_FAILURES_ALONE = 3 };
static const double CHECKPOINT_SECONDS = 1, FIRST_BACKOFF_SECONDS = 0.25, LONGEST_BACKOFF_SECONDS = 8;
static const double LONGEST_PROBATION_SECONDS = 2; /* a solve has no progress to show */

/* Of the jobs with the same restriction, one runs at a time. Whatever stopped the last server should not stop this one,
 * so the jobs that it left are each on probation until they have made progress. */
typedef enum { UNRESTRICTED, ON_PROBATION, SHORT_OF_MEMORY, RESTRICTION_COUNT } restriction;

static const char *const restriction_notes[RESTRICTION_COUNT] = {
    [ON_PROBATION] = "The server did not stop cleanly, so its jobs resume one by one. This one follows shortly.",
    [SHORT_OF_MEMORY] = "Other work is using the server's memory (--max-memory). The job goes on when there is room."};

typedef struct live_job {
    TAILQ_ENTRY(live_job) link;
    ek_job_queue *queue;
    ek_job_state state;
    enum { WAITING, LOADING, WORKING, SAVING, UNSAVED } stage;
    restriction restriction;
    ek_attempt *attempt;
    ek_store_call call;
    ek_job_status ending;    /* while it is being saved */
    unsigned backoffs;       /* for want of memory or of the store */
    unsigned failures_alone; /* attempts in a row that found no memory though other work held little */
    double started, wait_until, checkpoint_at;
} live_job;

struct ek_job_queue {
    ek_jobs_options options;
    ek_job_updates updates;
    uv_timer_t timer; /* runs while any job is live */
    TAILQ_HEAD(, live_job) jobs;
    bool is_paused;
    uint64_t ended[EK_JOB_STATUS_COUNT];
};

static void on_tick(uv_timer_t *timer);

static void tick_soon(ek_job_queue *queue) {
    if (!queue->is_paused) uv_timer_start(&queue->timer, on_tick, 0, TICK_MILLISECONDS);
}

static bool is_cancelled(const live_job *job) { return !ek_job_is_live(job->state.record.status); }

static void end_attempt(live_job *job) {
    ek_attempt_free(job->attempt);
    job->attempt = NULL;
    job->stage = WAITING;
}

/* The store has the job's last status. */
static void retire(live_job *job) {
    ek_job_queue *queue = job->queue;
    const ek_job_record *record = &job->state.record;
    queue->ended[record->status]++;
    ek_log_line(queue->options.log, "event=job_ended job=%s status=%s", record->id,
                ek_job_status_names[record->status]);
    TAILQ_REMOVE(&queue->jobs, job, link);
    end_attempt(job);
    free(job);
    tick_soon(queue);
}

static void back_off(live_job *job, const char *note) {
    job->state.note = note;
    job->wait_until = ek_now() + fmin(FIRST_BACKOFF_SECONDS * exp2(job->backoffs++), LONGEST_BACKOFF_SECONDS);
}

static void call_store(live_job *job, bool (*run)(void *, ek_store *, ek_error *),
                       void (*done)(void *, const ek_error *)) {
    job->call = (ek_store_call){.run = run, .done = done, .owner = job};
    ek_store_thread_send(job->queue->updates.thread, &job->call);
}

static void refresh_progress(live_job *job) {
    if (job->stage == WORKING)
        job->state.record.progress = fmax(job->state.record.progress, ek_attempt_progress(job->attempt));
}

/* Saving the ending. Until the store has it, the job counts as running. */

static bool write_ending(void *job, ek_store *store, ek_error *error) {
    return ek_attempt_save(((live_job *)job)->attempt, store, error);
}

static void on_ending_written(void *owner, const ek_error *failure) {
    live_job *job = owner;
    if (failure == NULL || is_cancelled(job)) {
        if (!is_cancelled(job)) job->state.record.status = job->ending;
        retire(job);
        return;
    }
    job->stage = UNSAVED;
    back_off(job, "The work is finished, but the job store cannot be written: its disk may be full. The result is "
                  "kept, and is saved as soon as it can be.");
}

static void save_ending(live_job *job) {
    job->stage = SAVING;
    call_store(job, write_ending, on_ending_written);
}

/* Working. */

/* The first checkpoints come sooner, so that a server that keeps being killed still gets on. The store also hears of a
 * large job's size at once, since that is how a kill for want of memory is told from another. */
static void report_work(live_job *job, double now) {
    ek_job_record *record = &job->state.record;
    ek_bytes records = {0};
    if (now >= job->checkpoint_at) {
        refresh_progress(job);
        ek_attempt_checkpoint(job->attempt, &records);
        job->checkpoint_at = now + fmin(now - job->started, CHECKPOINT_SECONDS);
    }
    if (job->restriction == ON_PROBATION && (records.size > 0 || now - job->started > LONGEST_PROBATION_SECONDS))
        job->restriction = UNRESTRICTED;
    int64_t memory = ek_attempt_memory(job->attempt);
    if (memory < EK_SUSPECT_MEMORY) memory = 0;
    if (records.size == 0 && !records.failed && llabs(memory - record->memory) <= record->memory / 8) return;
    record->memory = memory;
    ek_send_job_update(&job->queue->updates, record, &records);
}

static void requeue(live_job *job) {
    ek_bytes records = {0};
    ek_attempt_checkpoint(job->attempt, &records);
    job->state.record.status = EK_JOB_QUEUED;
    job->state.record.memory = 0;
    ek_send_job_update(&job->queue->updates, &job->state.record, &records);
    end_attempt(job);
    tick_soon(job->queue);
}

/* The job's own memory has been given back by now. If little is in use, time after time, its own parts crowded each
 * other out, and waiting will never help. */
static bool may_find_memory_later(live_job *job, ek_error *error) {
    ek_memory *memory = job->queue->options.memory;
    bool was_alone = memory->used - ek_attempt_document_bytes(job->attempt) < memory->capacity / 16;
    job->failures_alone = was_alone ? job->failures_alone + 1 : 0;
    return job->failures_alone <= MAX_FAILURES_ALONE ||
           ek_fail(error, EK_BEYOND_SERVER, NULL,
                   "This job needs more memory than the server has for all work, %s MiB (--max-memory). Ask for less, "
                   "or raise that limit.",
                   ek_grouped(memory->capacity / EK_MIB).text);
}

static void on_work_done(void *owner, const ek_error *outcome) {
    live_job *job = owner;
    ek_error ending = *outcome;
    if (is_cancelled(job)) {
        retire(job);
    } else if (ending.code == EK_CANCELLED && job->queue->is_paused) {
        requeue(job);
    } else if (ending.code == EK_FULL && may_find_memory_later(job, &ending)) {
        job->restriction = SHORT_OF_MEMORY;
        back_off(job, restriction_notes[SHORT_OF_MEMORY]);
        requeue(job);
    } else {
        job->restriction = UNRESTRICTED;
        job->ending = ek_attempt_end(job->attempt, &ending, job->state.record.progress);
        save_ending(job);
    }
}

static void start_work(live_job *job) {
    if (!ek_attempt_has_checkpoint(job->attempt)) job->state.record.progress = 0;
    job->stage = WORKING;
    job->state.record.status = EK_JOB_RUNNING;
    job->state.note = NULL;
    job->started = job->checkpoint_at = ek_now();
    ek_send_job_update(&job->queue->updates, &job->state.record, &(ek_bytes){0});
    ek_attempt_start(job->attempt, on_work_done, job);
}

static void stop_work(live_job *job) {
    refresh_progress(job);
    ek_attempt_stop(job->attempt);
}

/* Loading. */

static bool read_job(void *job, ek_store *store, ek_error *error) {
    return ek_attempt_load(((live_job *)job)->attempt, store, error);
}

static void on_job_read(void *owner, const ek_error *failure) {
    live_job *job = owner;
    if (is_cancelled(job)) {
        retire(job);
    } else if (failure != NULL || job->queue->is_paused) {
        if (failure != NULL) back_off(job, "The job store cannot be read. The job starts when it can be.");
        end_attempt(job);
    } else {
        start_work(job);
    }
}

static void start_due_jobs(ek_job_queue *queue, double now) {
    unsigned running = 0;
    bool is_taken[RESTRICTION_COUNT] = {false};
    for (live_job *job = TAILQ_FIRST(&queue->jobs); job != NULL; job = TAILQ_NEXT(job, link)) {
        running += job->stage != WAITING;
        is_taken[job->restriction] |= job->stage != WAITING;
    }
    for (live_job *job = TAILQ_FIRST(&queue->jobs); job != NULL; job = TAILQ_NEXT(job, link)) {
        if (job->stage != WAITING || now < job->wait_until) continue;
        bool must_wait = job->restriction != UNRESTRICTED && is_taken[job->restriction];
        job->state.note = must_wait ? restriction_notes[job->restriction] : job->backoffs > 0 ? job->state.note : NULL;
        if (must_wait || running >= EK_MAX_RUNNING_JOBS) continue;
        job->attempt = ek_attempt_new(&job->state.record, &queue->options);
        if (job->attempt == NULL) continue; /* the next tick tries again */
        is_taken[job->restriction] = true;
        running++;
        job->stage = LOADING;
        call_store(job, read_job, on_job_read);
    }
}

static void on_tick(uv_timer_t *timer) {
    ek_job_queue *queue = timer->data;
    double now = ek_now();
    bool disk_keeps_up = queue->updates.pending == 0;
    for (live_job *job = TAILQ_FIRST(&queue->jobs); job != NULL; job = TAILQ_NEXT(job, link)) {
        if (job->stage == WORKING && disk_keeps_up && !is_cancelled(job)) report_work(job, now);
        if (job->stage == UNSAVED && now >= job->wait_until) save_ending(job);
    }
    start_due_jobs(queue, now);
    if (TAILQ_EMPTY(&queue->jobs)) uv_timer_stop(timer);
}

ek_job_queue *ek_job_queue_new(ek_store_thread *thread, const ek_jobs_options *options) {
    ek_job_queue *queue = malloc(sizeof *queue);
    if (queue == NULL) return NULL;
    *queue = (ek_job_queue){.options = *options, .updates.thread = thread, .timer.data = queue};
    TAILQ_INIT(&queue->jobs);
    uv_timer_init(options->loop, &queue->timer);
    return queue;
}

static void on_timer_closed(uv_handle_t *timer) {
    ek_job_queue *queue = timer->data;
    for (live_job *job = TAILQ_FIRST(&queue->jobs), *next; job != NULL; job = next) {
        next = TAILQ_NEXT(job, link);
        end_attempt(job);
        free(job);
    }
    free(queue);
}

void ek_job_queue_close(ek_job_queue *queue) { uv_close((uv_handle_t *)&queue->timer, on_timer_closed); }

/* Jobs that have been killed at one size before may have run out of memory only because they ran together. */
bool ek_job_queue_add(ek_job_queue *queue, const ek_job_record *record, bool follows_unclean_stop) {
    live_job *job = malloc(sizeof *job);
    if (job == NULL) return false;
    *job = (live_job){.queue = queue, .state.record = *record};
    job->restriction = record->kills > 1 ? SHORT_OF_MEMORY : follows_unclean_stop ? ON_PROBATION : UNRESTRICTED;
    job->state.record.status = EK_JOB_QUEUED;
    TAILQ_INSERT_TAIL(&queue->jobs, job, link);
    tick_soon(queue);
    return true;
}

static live_job *find_live(ek_job_queue *queue, const char *id) {
    live_job *job = TAILQ_FIRST(&queue->jobs);
    while (job != NULL && strcasecmp(job->state.record.id, id) != 0) job = TAILQ_NEXT(job, link);
    return job != NULL && !is_cancelled(job) ? job : NULL;
}

/* In the other stages, the job is found cancelled when the store's thread is done with it. */
void ek_job_queue_cancel(ek_job_queue *queue, const char *id) {
    live_job *job = find_live(queue, id);
    if (job == NULL) return;
    job->state.record.status = EK_JOB_CANCELLED;
    if (job->stage == WORKING)
        stop_work(job);
    else if (job->stage == WAITING || job->stage == UNSAVED)
        retire(job);
}

void ek_job_queue_pause(ek_job_queue *queue) {
    queue->is_paused = true;
    uv_timer_stop(&queue->timer);
    for (live_job *job = TAILQ_FIRST(&queue->jobs); job != NULL; job = TAILQ_NEXT(job, link)) {
        if (job->stage == WORKING) stop_work(job);
        if (job->stage == UNSAVED) save_ending(job);
    }
}

bool ek_job_queue_find(ek_job_queue *queue, const char *id, ek_job_state *state) {
    live_job *job = find_live(queue, id);
    if (job == NULL) return false;
    refresh_progress(job);
    *state = job->state;
    return true;
}

const char *ek_job_queue_preview(ek_job_queue *queue, const char *id) {
    live_job *job = find_live(queue, id);
    return job != NULL && job->stage == WORKING ? ek_attempt_preview(job->attempt) : "";
}

void ek_job_queue_snapshot(ek_job_queue *queue, ek_bytes *states) {
    for (live_job *job = TAILQ_FIRST(&queue->jobs); job != NULL; job = TAILQ_NEXT(job, link)) {
        if (is_cancelled(job) || (job->stage == WAITING && job->state.note == NULL)) continue;
        refresh_progress(job);
        ek_bytes_add(states, &job->state, sizeof job->state);
    }
}

ek_job_counts ek_job_queue_count(const ek_job_queue *queue) {
    ek_job_counts counts = {0};
    for (size_t status = 0; status < EK_JOB_STATUS_COUNT; status++) counts.by_status[status] = queue->ended[status];
    for (live_job *job = TAILQ_FIRST(&queue->jobs); job != NULL; job = TAILQ_NEXT(job, link)) {
        counts.by_status[job->state.record.status]++;
        counts.waiting += job->stage == WAITING;
        counts.at_work += job->stage == WORKING;
    }
    return counts;
}
