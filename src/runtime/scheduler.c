/* The scheduler's threads. A runner is one item on libuv's pool, which runs slice after slice until the rota has
 * nothing for it. Choosing under a lock, rather than on the loop, spares each slice two hops between threads. */
#include "runtime/scheduler.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

#include "runtime/rota.h"

enum { TICK_MILLISECONDS = 10 };
static const double MAX_WAIT_FOR_PLACE = 5, LONG_WORK_SECONDS = 0.1;

typedef struct {
    uv_work_t request;
    ek_scheduler *scheduler;
    ek_slice *slice;
    bool on_pool; /* the loop's */
} runner;

struct ek_scheduler {
    uv_async_t wake;
    uv_timer_t tick; /* runs while there is work, for what only the passing of time changes */
    runner *runners;
    unsigned open_parts; /* runners on the pool and open handles: the last one to end frees the scheduler */
    bool closing;
    atomic_uint busy_threads;
    atomic_bool runner_is_starting;

    uv_mutex_t lock; /* for the rest, and for each work's state and error */
    ek_rota rota;
    ek_work_list waiting, finished;
    double busy_seconds;
    uint64_t games_of_finished;
};

static unsigned requests_at_work(const ek_scheduler *scheduler) {
    return scheduler->rota.active.count - scheduler->rota.jobs;
}

static void finish(ek_scheduler *scheduler, ek_work *work) {
    if (work->state.stage == EK_WORK_WAITING)
        ek_work_list_remove(&scheduler->waiting, work);
    else
        ek_rota_leave(&scheduler->rota, work);
    work->state.stage = EK_WORK_FINISHED;
    ek_work_list_add(&scheduler->finished, work);

    ek_work *next = scheduler->waiting.first;
    if (next == NULL || requests_at_work(scheduler) >= EK_MAX_REQUESTS_AT_WORK) return;
    ek_work_list_remove(&scheduler->waiting, next);
    ek_rota_join(&scheduler->rota, next);
}

/* On the pool. Each of the next three is entered and left with the lock held, and lets go of it to do its work. */

static double postponement(const ek_slice *slice, double now) {
    return slice->patience > 0 ? now + slice->patience : 0;
}

/* False when that was the end of the work. */
static bool begin(ek_scheduler *scheduler, const ek_slice *slice) {
    ek_work *work = slice->work;
    uv_mutex_unlock(&scheduler->lock);
    ek_budget budget = {.cancelled = &work->state.cancelled,
                        .max_seconds = work->max_seconds,
                        .deadline = work->max_seconds > 0 ? work->started + work->max_seconds : 0,
                        .postpone_at = postponement(slice, ek_now())};
    ek_study *study = NULL;
    ek_error error;
    bool begun = work->begin(work, &budget, &study, &error);
    uv_mutex_lock(&scheduler->lock);

    bool cancelled = atomic_load(&work->state.cancelled);
    if (!begun) {
        if (cancelled) return false;
        work->state.begin_is_long = error.code == EK_POSTPONED;
        if (!work->state.begin_is_long) work->error = error;
        return work->state.begin_is_long;
    }
    if (study != NULL && cancelled) ek_study_cancel(study, &work->error);
    work->error.code = EK_OK;
    work->state.study = study;
    work->state.stage = EK_WORK_STUDYING;
    return study != NULL;
}

static void run_units(ek_scheduler *scheduler, const ek_slice *slice) {
    ek_study *study = slice->work->state.study;
    uv_mutex_unlock(&scheduler->lock);
    ek_taker taker = slice->lane == EK_LANE_SHORT ? EK_TAKE_SHORT : EK_TAKE_ANY;
    ek_unit unit;
    for (double now = ek_now(); ek_study_take(study, taker, &unit);) {
        if (atomic_load(&scheduler->busy_threads) < scheduler->rota.workers && ek_study_has_work(study, EK_TAKE_ANY))
            ek_scheduler_wake(scheduler);
        ek_study_run(study, &unit, postponement(slice, now));
        now = ek_now();
        if (now - slice->started >= EK_SLICE_SECONDS) break;
    }
    uv_mutex_lock(&scheduler->lock);
}

/* Long work may have been large, and malloc would keep much of what it frees in each thread's arena. */
static void conclude(ek_scheduler *scheduler, const ek_slice *slice) {
    ek_work *work = slice->work;
    bool was_long = work->state.served + ek_now() - slice->started > LONG_WORK_SECONDS;
    work->state.stage = EK_WORK_CONCLUDING;
    scheduler->games_of_finished += ek_study_games_played(work->state.study);
    uv_mutex_unlock(&scheduler->lock);
    work->conclude(work, work->state.study);
    if (was_long) malloc_trim(0);
    uv_mutex_lock(&scheduler->lock);
}

/* True when it finished the work. */
static bool run_slice(ek_scheduler *scheduler, ek_slice *slice) {
    ek_work *work = slice->work;
    ek_crashes_blame(work->crash_note);
    bool is_over = work->state.stage == EK_WORK_NEW && !begin(scheduler, slice);
    if (!is_over && work->state.stage == EK_WORK_STUDYING) {
        run_units(scheduler, slice);
        is_over = work->state.running == 1 && ek_study_ended(work->state.study);
        if (is_over) conclude(scheduler, slice);
    }
    ek_crashes_blame(NULL);
    double now = ek_now();
    scheduler->busy_seconds += now - slice->started;
    ek_rota_stop(&scheduler->rota, slice, now);
    if (is_over) finish(scheduler, work);
    return is_over;
}

static void run_slices(uv_work_t *request) {
    runner *self = request->data;
    ek_scheduler *scheduler = self->scheduler;
    uv_mutex_lock(&scheduler->lock);
    atomic_store(&scheduler->runner_is_starting, false);
    bool has_news = false; /* if this runner ends now, that wakes the loop anyway */
    while ((*self->slice = ek_rota_choose(&scheduler->rota, ek_now())).work != NULL) {
        ek_rota_start(&scheduler->rota, self->slice);
        atomic_fetch_add(&scheduler->busy_threads, 1);
        if (has_news || ek_rota_choose(&scheduler->rota, self->slice->started).work != NULL)
            ek_scheduler_wake(scheduler);
        has_news = run_slice(scheduler, self->slice);
        atomic_fetch_sub(&scheduler->busy_threads, 1);
    }
    uv_mutex_unlock(&scheduler->lock);
}

/* On the loop. */

static void attend(ek_scheduler *scheduler);

static void close_part(ek_scheduler *scheduler) {
    if (--scheduler->open_parts > 0) return;
    uv_mutex_destroy(&scheduler->lock);
    free(scheduler->rota.slices);
    free(scheduler->runners);
    free(scheduler);
}

static void on_runner_ended(uv_work_t *request, int status) {
    (void)status;
    runner *self = request->data;
    self->on_pool = false;
    attend(self->scheduler);
    close_part(self->scheduler);
}

/* One at a time: a runner that finds more to do than it can take asks for the next. */
static void start_runner(ek_scheduler *scheduler) {
    for (unsigned index = 0; index < ek_rota_threads(scheduler->rota.workers); index++) {
        runner *idle = &scheduler->runners[index];
        if (idle->on_pool) continue;
        idle->on_pool = true;
        scheduler->open_parts++;
        atomic_store(&scheduler->runner_is_starting, true);
        uv_queue_work(scheduler->wake.loop, &idle->request, run_slices, on_runner_ended);
        return;
    }
}

static bool needs_runner(ek_scheduler *scheduler) {
    return !atomic_load(&scheduler->runner_is_starting) && ek_rota_choose(&scheduler->rota, ek_now()).work != NULL;
}

static void attend(ek_scheduler *scheduler) {
    if (scheduler->closing) return;
    uv_mutex_lock(&scheduler->lock);
    ek_work *finished = scheduler->finished.first;
    scheduler->finished = (ek_work_list){0};
    bool is_needed = needs_runner(scheduler), is_idle = scheduler->rota.active.count == 0;
    uv_mutex_unlock(&scheduler->lock);
    if (is_needed) start_runner(scheduler);
    if (is_idle) uv_timer_stop(&scheduler->tick);
    for (ek_work *next; finished != NULL; finished = next) {
        next = finished->state.next;
        finished->done(finished);
    }
}

static void on_wake(uv_async_t *wake) { attend(wake->data); }

static void cancel_locked(ek_scheduler *scheduler, ek_work *work, const ek_error *reason) {
    if (work->state.stage > EK_WORK_STUDYING || atomic_exchange(&work->state.cancelled, true)) return;
    if (work->state.stage == EK_WORK_STUDYING) {
        ek_study_cancel(work->state.study, reason);
        return;
    }
    work->error = *reason;
    if (work->state.running == 0) finish(scheduler, work);
}

/* Running work watches its own deadline. */
static void expire(ek_scheduler *scheduler, ek_work *work, double now) {
    double age = now - work->started;
    bool is_late = work->max_seconds > 0 && age > work->max_seconds && work->state.running == 0;
    ek_error reason;
    if (work->state.stage == EK_WORK_WAITING && (is_late || age > MAX_WAIT_FOR_PLACE))
        ek_fail(&reason, EK_FULL, NULL, "%d requests are at work, which is the limit. Try again soon, or post a job.",
                EK_MAX_REQUESTS_AT_WORK);
    else if (is_late && work->state.served < work->max_seconds / 10)
        ek_fail(&reason, EK_FULL, NULL,
                "Other work held the workers for this request's %g seconds (--max-seconds). Try again soon, or post "
                "a job.",
                work->max_seconds);
    else if (is_late)
        ek_fail_time(&(ek_budget){.limits = ek_direct_limits, .max_seconds = work->max_seconds}, 0, &reason);
    else
        return;
    cancel_locked(scheduler, work, &reason);
}

static void expire_all(ek_scheduler *scheduler, const ek_work_list *list, double now) {
    for (ek_work *work = list->first, *next; work != NULL; work = next) {
        next = work->state.next;
        expire(scheduler, work, now);
    }
}

static void on_tick(uv_timer_t *tick) {
    ek_scheduler *scheduler = tick->data;
    uv_mutex_lock(&scheduler->lock);
    expire_all(scheduler, &scheduler->waiting, ek_now());
    expire_all(scheduler, &scheduler->rota.active, ek_now());
    uv_mutex_unlock(&scheduler->lock);
    attend(scheduler);
}

ek_scheduler *ek_scheduler_new(uv_loop_t *loop, unsigned workers, ek_error *error) {
    unsigned threads = ek_rota_threads(workers);
    char pool_size[16];
    snprintf(pool_size, sizeof pool_size, "%u", threads);
    ek_scheduler *scheduler = calloc(1, sizeof *scheduler);
    runner *runners = calloc(threads, sizeof *runners);
    ek_slice *slices = calloc(threads, sizeof *slices);
    if (scheduler == NULL || runners == NULL || slices == NULL || setenv("UV_THREADPOOL_SIZE", pool_size, 1) != 0 ||
        uv_mutex_init(&scheduler->lock) != 0 || uv_async_init(loop, &scheduler->wake, on_wake) != 0) {
        free(scheduler);
        free(runners);
        free(slices);
        ek_fail_memory(error);
        return NULL;
    }
    uv_timer_init(loop, &scheduler->tick);
    scheduler->wake.data = scheduler->tick.data = scheduler;
    scheduler->open_parts = 2;
    scheduler->runners = runners;
    scheduler->rota = (ek_rota){.workers = workers, .slices = slices};
    for (unsigned index = 0; index < threads; index++)
        runners[index] = (runner){.request.data = &runners[index], .scheduler = scheduler, .slice = &slices[index]};
    return scheduler;
}

static void on_handle_closed(uv_handle_t *handle) { close_part(handle->data); }

void ek_scheduler_close(ek_scheduler *scheduler) {
    scheduler->closing = true;
    uv_close((uv_handle_t *)&scheduler->wake, on_handle_closed);
    uv_close((uv_handle_t *)&scheduler->tick, on_handle_closed);
}

void ek_scheduler_submit(ek_scheduler *scheduler, ek_work *work) {
    work->error.code = EK_OK;
    work->state = (struct ek_work_state){.stage = EK_WORK_WAITING};
    uv_mutex_lock(&scheduler->lock);
    if (work->is_job || requests_at_work(scheduler) < EK_MAX_REQUESTS_AT_WORK)
        ek_rota_join(&scheduler->rota, work);
    else
        ek_work_list_add(&scheduler->waiting, work);
    bool is_needed = needs_runner(scheduler);
    uv_mutex_unlock(&scheduler->lock);
    if (is_needed) start_runner(scheduler);
    if (!uv_is_active((uv_handle_t *)&scheduler->tick))
        uv_timer_start(&scheduler->tick, on_tick, TICK_MILLISECONDS, TICK_MILLISECONDS);
}

void ek_scheduler_cancel(ek_scheduler *scheduler, ek_work *work, const ek_error *reason) {
    uv_mutex_lock(&scheduler->lock);
    cancel_locked(scheduler, work, reason);
    uv_mutex_unlock(&scheduler->lock);
    ek_scheduler_wake(scheduler);
}

void ek_scheduler_wake(ek_scheduler *scheduler) { uv_async_send(&scheduler->wake); }

ek_scheduler_figures ek_scheduler_measure(ek_scheduler *scheduler) {
    uv_mutex_lock(&scheduler->lock);
    ek_scheduler_figures figures = {.workers = scheduler->rota.workers,
                                    .busy_threads = atomic_load(&scheduler->busy_threads),
                                    .requests_at_work = requests_at_work(scheduler),
                                    .requests_waiting = scheduler->waiting.count,
                                    .busy_seconds = scheduler->busy_seconds,
                                    .games_played = scheduler->games_of_finished};
    for (const ek_work *work = scheduler->rota.active.first; work != NULL; work = work->state.next)
        if (work->state.stage == EK_WORK_STUDYING) figures.games_played += ek_study_games_played(work->state.study);
    uv_mutex_unlock(&scheduler->lock);
    return figures;
}
