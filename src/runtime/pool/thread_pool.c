#include "runtime/pool/thread_pool.h"

#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "runtime/pool/run_queue.h"

static const double LONG_WORK_SECONDS = 0.1;

typedef struct pool_thread {
    ek_slice slice; /* first, so that a slice leads to its thread */
    ek_thread_pool *pool;
    bool is_spare;
    uv_work_t request; /* unless it is spare */
    uv_thread_t id;    /* if it is */
    pthread_cond_t may_run;
    struct pool_thread *next; /* among the spares */
    TAILQ_ENTRY(pool_thread) idle_link;
    ek_preemption preemption;
    ek_work_stage stage; /* of the work, as this slice found or left it */
    bool has_unit;       /* taken as the slice was given out, so that no two threads start for one unit */
    ek_unit unit;
    int64_t bytes_counted;
} pool_thread;

struct ek_thread_pool {
    ek_thread_pool_options options;
    unsigned queued;      /* the loop's: items on libuv's pool that have not ended */
    pthread_mutex_t lock; /* for the rest, and for each work's state and error */
    ek_run_queue queue;
    ek_work_list finished;
    pool_thread *spares;
    TAILQ_HEAD(, pool_thread) idle;
    bool is_closing;
    double busy_seconds;
    uint64_t games_of_finished;
    pool_thread items[]; /* one for each worker */
};

static void run_thread(void *context);

/* With the lock held. */

/* With none paused or stalled, a thread can only be lacking because libuv's have yet to start. */
static bool add_spare_thread(ek_thread_pool *pool) {
    bool is_needed = pool->queue.paused > 0 || pool->queue.running >= pool->queue.workers;
    pool_thread *thread = is_needed ? malloc(sizeof *thread) : NULL;
    if (thread == NULL) return false;
    *thread = (pool_thread){.pool = pool, .is_spare = true, .may_run = PTHREAD_COND_INITIALIZER, .next = pool->spares};
    if (uv_thread_create(&thread->id, run_thread, thread) != 0) {
        free(thread);
        return false;
    }
    pool->spares = thread;
    TAILQ_INSERT_TAIL(&pool->idle, thread, idle_link);
    return true;
}

static pool_thread *take_idle_thread(ek_thread_pool *pool, const ek_work *work) {
    pool_thread *thread = TAILQ_FIRST(&pool->idle);
    TAILQ_REMOVE(&pool->idle, thread, idle_link);
    thread->stage = work->state.stage;
    thread->has_unit = thread->stage == EK_WORK_STUDYING && ek_study_take_unit(work->state.study, &thread->unit);
    return thread;
}

static void dispatch(ek_thread_pool *pool) {
    for (double now = ek_now(); ek_run_queue_has_free_worker(&pool->queue, now);) {
        ek_run_choice choice = ek_run_queue_choose(&pool->queue, true);
        if (choice.work != NULL && choice.paused == NULL && TAILQ_EMPTY(&pool->idle) && !add_spare_thread(pool))
            choice = ek_run_queue_choose(&pool->queue, false);
        if (choice.work == NULL) return;
        pool_thread *thread =
            choice.paused != NULL ? (pool_thread *)choice.paused : take_idle_thread(pool, choice.work);
        ek_run_queue_start(&pool->queue, choice, &thread->slice, now);
        thread->preemption.at = now + EK_PREEMPT_SECONDS;
        pthread_cond_signal(&thread->may_run);
    }
}

/* The last thread to fall idle is used first, while its caches are warm, and a spare one last. */
static void become_idle(pool_thread *thread) {
    if (thread->is_spare)
        TAILQ_INSERT_TAIL(&thread->pool->idle, thread, idle_link);
    else
        TAILQ_INSERT_HEAD(&thread->pool->idle, thread, idle_link);
    dispatch(thread->pool);
}

static void finish(ek_thread_pool *pool, ek_work *work) {
    ek_run_queue_remove(&pool->queue, work);
    work->state.stage = EK_WORK_FINISHED;
    TAILQ_INSERT_TAIL(&pool->finished, work, state.link);
    pool->options.on_finished(pool->options.context);
}

static void cancel(ek_thread_pool *pool, ek_work *work, const ek_error *reason) {
    struct ek_work_state *state = &work->state;
    if (state->stage == EK_WORK_FINISHED || atomic_exchange(&state->cancelled, true)) return;
    work->error = *reason;
    if (state->stage == EK_WORK_STUDYING) ek_study_cancel(state->study, reason);
    if (state->stage == EK_WORK_NEW && state->running + state->paused == 0) finish(pool, work);
}

/* A thread's steps. Each takes the lock. */

static void count_bytes(pool_thread *self) {
    int64_t charged = ek_thread_charged_bytes();
    self->slice.work->held_bytes += charged - self->bytes_counted;
    self->bytes_counted = charged;
}

/* False once the pool is closing. */
static bool await_slice(pool_thread *self) {
    ek_thread_pool *pool = self->pool;
    pthread_mutex_lock(&pool->lock);
    while (self->slice.work == NULL && !pool->is_closing) pthread_cond_wait(&self->may_run, &pool->lock);
    bool has_slice = self->slice.work != NULL;
    pthread_mutex_unlock(&pool->lock);
    return has_slice;
}

/* From within a unit. With nothing else to run, the same slice is chosen again at once. */
static void yield(void *context) {
    pool_thread *self = context;
    ek_thread_pool *pool = self->pool;
    count_bytes(self);
    pthread_mutex_lock(&pool->lock);
    double now = ek_now();
    pool->busy_seconds += now - self->slice.started;
    ek_run_queue_pause(&pool->queue, &self->slice, now);
    dispatch(pool);
    while (self->slice.is_paused) pthread_cond_wait(&self->may_run, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static void adopt_study(pool_thread *self, ek_study *study) {
    ek_work *work = self->slice.work;
    pthread_mutex_lock(&self->pool->lock);
    if (work->state.cancelled) ek_study_cancel(study, &work->error);
    work->state.study = study;
    self->stage = work->state.stage = EK_WORK_STUDYING;
    pthread_mutex_unlock(&self->pool->lock);
}

/* For a study that has ended. Only the last of its threads may conclude it. */
static bool claim_conclusion(pool_thread *self, bool *was_long) {
    struct ek_work_state *state = &self->slice.work->state;
    pthread_mutex_lock(&self->pool->lock);
    bool is_last = state->running + state->paused == 1;
    if (is_last) {
        state->stage = EK_WORK_CONCLUDING;
        self->pool->games_of_finished += ek_study_games_played(state->study);
        *was_long = state->served > LONG_WORK_SECONDS;
    }
    pthread_mutex_unlock(&self->pool->lock);
    return is_last;
}

/* `outcome` is NULL unless the work is over. Work that was cancelled keeps the reason that was given for that. */
static void end_slice(pool_thread *self, const ek_error *outcome) {
    ek_thread_pool *pool = self->pool;
    ek_work *work = self->slice.work;
    count_bytes(self);
    pthread_mutex_lock(&pool->lock);
    double now = ek_now();
    pool->busy_seconds += now - self->slice.started;
    ek_run_queue_stop(&pool->queue, &self->slice, now);
    if (outcome != NULL) {
        if (outcome->code == EK_OK)
            work->error.code = EK_OK;
        else if (outcome->code != EK_CANCELLED || !work->state.cancelled)
            work->error = *outcome;
        finish(pool, work);
    }
    become_idle(self);
    pthread_mutex_unlock(&pool->lock);
}

/* A slice, without the lock. */

static void run_units(pool_thread *self, ek_study *study) {
    ek_thread_pool *pool = self->pool;
    while (self->has_unit || ek_study_take_unit(study, &self->unit)) {
        self->has_unit = false;
        if (pool->options.workers > 1 && ek_study_has_unit(study)) ek_thread_pool_dispatch(pool);
        ek_study_run_unit(study, &self->unit);
        bool was_paused = self->slice.seconds > 0;
        if (was_paused || ek_now() >= self->preemption.at - (EK_PREEMPT_SECONDS - EK_SLICE_SECONDS)) break;
    }
}

/* True when the work is over, with its `outcome`. */
static bool run_slice(pool_thread *self, ek_error *outcome) {
    ek_work *work = self->slice.work;
    ek_budget budget = {.cancelled = &work->state.cancelled,
                        .max_seconds = work->max_seconds,
                        .deadline = work->max_seconds > 0 ? work->started + work->max_seconds : 0};
    if (self->stage == EK_WORK_NEW) {
        ek_study *study = NULL;
        if (!work->begin(work, &budget, &study, outcome)) return true;
        outcome->code = EK_OK;
        if (study == NULL) return true;
        adopt_study(self, study);
    }
    run_units(self, work->state.study);
    bool was_long = false;
    if (!ek_study_ended(work->state.study) || !claim_conclusion(self, &was_long)) return false;
    if (work->conclude(work, &budget, work->state.study, outcome)) outcome->code = EK_OK;
    /* Long work may have been large, and malloc would keep much of what it frees in each thread's arena. */
    if (was_long) malloc_trim(0);
    return true;
}

static void run_thread(void *context) {
    pool_thread *self = context;
    self->preemption.yield = yield;
    self->preemption.context = self;
    ek_set_preemption(&self->preemption);
    while (await_slice(self)) {
        ek_error outcome;
        ek_crashes_blame(self->slice.work->crash_note);
        bool is_over = run_slice(self, &outcome);
        ek_crashes_blame(NULL);
        end_slice(self, is_over ? &outcome : NULL);
    }
    ek_set_preemption(NULL);
}

/* An item stays on libuv's pool and takes slice after slice, which spares each slice two hops through the loop. */
static void run_item(uv_work_t *request) {
    pool_thread *self = request->data;
    pthread_mutex_lock(&self->pool->lock);
    become_idle(self);
    pthread_mutex_unlock(&self->pool->lock);
    run_thread(self);
}

static void on_item_ended(uv_work_t *request, int status) {
    (void)status;
    ek_thread_pool *pool = ((pool_thread *)request->data)->pool;
    if (--pool->queued > 0) return;
    for (pool_thread *thread = pool->spares, *next; thread != NULL; thread = next) {
        next = thread->next;
        uv_thread_join(&thread->id);
        free(thread);
    }
    free(pool);
}

ek_thread_pool *ek_thread_pool_new(uv_loop_t *loop, const ek_thread_pool_options *options, ek_error *error) {
    char size[16];
    snprintf(size, sizeof size, "%u", options->workers);
    ek_thread_pool *pool = malloc(sizeof *pool + options->workers * sizeof *pool->items);
    if (pool == NULL || setenv("UV_THREADPOOL_SIZE", size, 1) != 0) {
        free(pool);
        ek_fail_memory(error);
        return NULL;
    }
    *pool = (ek_thread_pool){.options = *options, .queued = options->workers, .lock = PTHREAD_MUTEX_INITIALIZER};
    ek_run_queue_init(&pool->queue, options->workers, options->memory);
    TAILQ_INIT(&pool->finished);
    TAILQ_INIT(&pool->idle);
    for (pool_thread *item = pool->items; item < pool->items + options->workers; item++) {
        *item = (pool_thread){.pool = pool, .request.data = item, .may_run = PTHREAD_COND_INITIALIZER};
        uv_queue_work(loop, &item->request, run_item, on_item_ended);
    }
    return pool;
}

void ek_thread_pool_close(ek_thread_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->is_closing = true;
    for (pool_thread *thread = TAILQ_FIRST(&pool->idle); thread != NULL; thread = TAILQ_NEXT(thread, idle_link))
        pthread_cond_signal(&thread->may_run);
    pthread_mutex_unlock(&pool->lock);
}

void ek_thread_pool_add(ek_thread_pool *pool, ek_work *work) {
    pthread_mutex_lock(&pool->lock);
    ek_run_queue_add(&pool->queue, work);
    dispatch(pool);
    ek_slice *victim = work->state.running == 0 && !work->is_job ? ek_run_queue_victim(&pool->queue) : NULL;
    if (victim != NULL) ((pool_thread *)victim)->preemption.at = 0;
    pthread_mutex_unlock(&pool->lock);
}

void ek_thread_pool_cancel(ek_thread_pool *pool, ek_work *work, const ek_error *reason) {
    pthread_mutex_lock(&pool->lock);
    cancel(pool, work, reason);
    dispatch(pool);
    pthread_mutex_unlock(&pool->lock);
}

void ek_thread_pool_dispatch(ek_thread_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    dispatch(pool);
    pthread_mutex_unlock(&pool->lock);
}

static void explain_lateness(const ek_work *work, ek_error *reason) {
    if (work->state.served < work->max_seconds / 10)
        ek_fail(reason, EK_FULL, NULL,
                "Other work held the workers for this request's %g seconds (--max-seconds). Try again soon, or post "
                "a job.",
                work->max_seconds);
    else
        ek_fail_time(&(ek_budget){.limits = ek_direct_limits, .max_seconds = work->max_seconds}, 0, reason);
}

void ek_thread_pool_expire(ek_thread_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    double now = ek_now();
    for (ek_work *work = TAILQ_FIRST(&pool->queue.active), *next; work != NULL; work = next) {
        next = TAILQ_NEXT(work, state.link);
        if (work->max_seconds == 0 || now - work->started <= work->max_seconds || work->state.running > 0) continue;
        ek_error reason;
        explain_lateness(work, &reason);
        cancel(pool, work, &reason);
    }
    dispatch(pool);
    pthread_mutex_unlock(&pool->lock);
}

void ek_thread_pool_collect(ek_thread_pool *pool, ek_work_list *finished) {
    pthread_mutex_lock(&pool->lock);
    TAILQ_CONCAT(finished, &pool->finished, state.link);
    pthread_mutex_unlock(&pool->lock);
}

ek_thread_pool_figures ek_thread_pool_measure(ek_thread_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    ek_thread_pool_figures figures = {.workers = pool->queue.workers,
                                      .busy_threads = pool->queue.running,
                                      .paused_threads = pool->queue.paused,
                                      .busy_seconds = pool->busy_seconds,
                                      .games_played = pool->games_of_finished};
    for (const ek_work *work = TAILQ_FIRST(&pool->queue.active); work != NULL; work = TAILQ_NEXT(work, state.link))
        if (work->state.stage == EK_WORK_STUDYING) figures.games_played += ek_study_games_played(work->state.study);
    pthread_mutex_unlock(&pool->lock);
    return figures;
}
