#include "runtime/scheduler.h"

#include <stdlib.h>

enum { TICK_MILLISECONDS = 10 };
static const double MAX_WAIT_FOR_PLACE = 5;

struct ek_scheduler {
    ek_thread_pool *pool;
    uv_async_t wake;
    uv_timer_t tick; /* runs while there is work, for what only the passing of time changes */
    unsigned open_handles;
    ek_work_list waiting, finished;
    unsigned unfinished, requests_at_work, requests_waiting;
};

static void admit(ek_scheduler *scheduler, ek_work *work) {
    work->state.is_admitted = true;
    scheduler->requests_at_work += !work->is_job;
    ek_thread_pool_add(scheduler->pool, work);
}

static void stop_waiting(ek_scheduler *scheduler, ek_work *work) {
    TAILQ_REMOVE(&scheduler->waiting, work, state.link);
    scheduler->requests_waiting--;
}

static void deliver(ek_scheduler *scheduler, ek_work *work) {
    TAILQ_REMOVE(&scheduler->finished, work, state.link);
    scheduler->requests_at_work -= work->state.is_admitted && !work->is_job;
    ek_work *next = TAILQ_FIRST(&scheduler->waiting);
    if (next != NULL && scheduler->requests_at_work < EK_MAX_REQUESTS_AT_WORK) {
        stop_waiting(scheduler, next);
        admit(scheduler, next);
    }
    if (--scheduler->unfinished == 0) uv_timer_stop(&scheduler->tick);
    work->done(work);
}

static void on_wake(uv_async_t *wake) {
    ek_scheduler *scheduler = wake->data;
    ek_thread_pool_collect(scheduler->pool, &scheduler->finished);
    while (!TAILQ_EMPTY(&scheduler->finished)) deliver(scheduler, TAILQ_FIRST(&scheduler->finished));
}

static void on_work_finished(void *scheduler) { uv_async_send(&((ek_scheduler *)scheduler)->wake); }

void ek_scheduler_cancel(ek_scheduler *scheduler, ek_work *work, const ek_error *reason) {
    if (work->state.is_admitted) {
        ek_thread_pool_cancel(scheduler->pool, work, reason);
    } else if (!atomic_exchange(&work->state.cancelled, true)) {
        work->error = *reason;
        stop_waiting(scheduler, work);
        TAILQ_INSERT_TAIL(&scheduler->finished, work, state.link);
        on_work_finished(scheduler);
    }
}

static void on_tick(uv_timer_t *tick) {
    ek_scheduler *scheduler = tick->data;
    for (ek_work *work = TAILQ_FIRST(&scheduler->waiting), *next; work != NULL; work = next) {
        next = TAILQ_NEXT(work, state.link);
        double age = ek_now() - work->started;
        if (age <= MAX_WAIT_FOR_PLACE && (work->max_seconds == 0 || age <= work->max_seconds)) continue;
        ek_error reason;
        ek_fail(&reason, EK_FULL, NULL, "%d requests are at work, which is the limit. Try again soon, or post a job.",
                EK_MAX_REQUESTS_AT_WORK);
        ek_scheduler_cancel(scheduler, work, &reason);
    }
    ek_thread_pool_expire(scheduler->pool);
}

ek_scheduler *ek_scheduler_new(uv_loop_t *loop, unsigned workers, const ek_memory *memory, ek_error *error) {
    ek_scheduler *scheduler = calloc(1, sizeof *scheduler);
    if (scheduler == NULL || uv_async_init(loop, &scheduler->wake, on_wake) != 0) {
        free(scheduler);
        ek_fail_memory(error);
        return NULL;
    }
    uv_timer_init(loop, &scheduler->tick);
    scheduler->wake.data = scheduler->tick.data = scheduler;
    scheduler->open_handles = 2;
    TAILQ_INIT(&scheduler->waiting);
    TAILQ_INIT(&scheduler->finished);
    ek_thread_pool_options options = {workers, memory, on_work_finished, scheduler};
    scheduler->pool = ek_thread_pool_new(loop, &options, error);
    if (scheduler->pool != NULL) return scheduler;
    ek_scheduler_close(scheduler);
    return NULL;
}

static void on_handle_closed(uv_handle_t *handle) {
    ek_scheduler *scheduler = handle->data;
    if (--scheduler->open_handles == 0) free(scheduler);
}

void ek_scheduler_close(ek_scheduler *scheduler) {
    if (scheduler->pool != NULL) ek_thread_pool_close(scheduler->pool);
    uv_close((uv_handle_t *)&scheduler->wake, on_handle_closed);
    uv_close((uv_handle_t *)&scheduler->tick, on_handle_closed);
}

void ek_scheduler_submit(ek_scheduler *scheduler, ek_work *work) {
    work->error.code = EK_OK;
    work->state = (struct ek_work_state){0};
    if (scheduler->unfinished++ == 0) uv_timer_start(&scheduler->tick, on_tick, TICK_MILLISECONDS, TICK_MILLISECONDS);
    if (work->is_job || scheduler->requests_at_work < EK_MAX_REQUESTS_AT_WORK) {
        admit(scheduler, work);
    } else {
        TAILQ_INSERT_TAIL(&scheduler->waiting, work, state.link);
        scheduler->requests_waiting++;
    }
}

void ek_scheduler_wake(ek_scheduler *scheduler) { ek_thread_pool_dispatch(scheduler->pool); }

ek_scheduler_figures ek_scheduler_measure(ek_scheduler *scheduler) {
    return (ek_scheduler_figures){ek_thread_pool_measure(scheduler->pool), scheduler->requests_at_work,
                                  scheduler->requests_waiting};
}
