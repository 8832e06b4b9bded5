/* Shares libuv's worker pool among pieces of work, a couple of milliseconds at a time. `workers` slices run at once.
 * Some units cannot be cut that fine, so a few more threads keep a server lively: one for short work, one for medium
 * work, and one beside each job that holds a worker. rota.h has the policy. libuv sizes its pool once, so a process has
 * one number of workers. */
#ifndef EK_RUNTIME_SCHEDULER_H
#define EK_RUNTIME_SCHEDULER_H

#include <uv.h>

#include "runtime/crashes.h"
#include "study/study.h"

enum { EK_MAX_WORKERS = 256, EK_MAX_REQUESTS_AT_WORK = 64 };

/* The cores that this process may use, by its CPU affinity and its cgroup's quota: 1 to EK_MAX_WORKERS. */
unsigned ek_default_workers(void);

/* Called about 20 times a second, on the thread that called ek_run_study. It may call ek_study_cancel. */
typedef void ek_progress_callback(void *context, ek_study *study);

/* Runs `study` on `workers` threads until it has ended and no unit is running; ek_study_reply then has the answer.
 * `on_progress` may be NULL. False means that the threads could not be set up. */
bool ek_run_study(ek_study *study, unsigned workers, ek_progress_callback *on_progress, void *context, ek_error *error);

typedef struct ek_scheduler ek_scheduler;

/* One request or job. Its owner zeroes it, fills in the first part, and keeps it until `done` is called. */
typedef struct ek_work {
    /* On the pool, with a budget that holds only the cancellation and the times. It sets `*study` if there is one to
     * run. A failure goes to `error` below; after EK_POSTPONED it is called again. */
    bool (*begin)(struct ek_work *work, const ek_budget *budget, ek_study **study, ek_error *error);
    /* On the pool, once the study has ended and no unit is running. The scheduler is then finished with the study. */
    void (*conclude)(struct ek_work *work, ek_study *study);
    /* On the loop's thread, always, once, and never from within a call to the scheduler. */
    void (*done)(struct ek_work *work);
    void *owner;
    bool is_job;
    const ek_crash_note *crash_note; /* left if the work crashes the process; or NULL */
    double started;                  /* on ek_now's clock */
    double max_seconds;              /* from `started`, waiting included; 0 for no limit */

    ek_error error; /* for `done`: EK_OK, or why `begin` failed or never ran. `conclude` may set it too */

    struct ek_work_state {
        struct ek_work *previous, *next;
        enum { EK_WORK_WAITING, EK_WORK_NEW, EK_WORK_STUDYING, EK_WORK_CONCLUDING, EK_WORK_FINISHED } stage;
        ek_study *study;
        unsigned running, medium_tries;
        bool begin_is_long;
        atomic_bool cancelled;
        double served;      /* seconds on a thread */
        double last_served; /* when its last slice ended */
        double turn;        /* the lowest goes next */
    } state;                /* the scheduler's own */
} ek_work;

/* Unless a comment says otherwise, call these on the loop's thread. */
ek_scheduler *ek_scheduler_new(uv_loop_t *loop, unsigned workers, ek_error *error);

/* Call once all work is done. The scheduler frees itself as the loop runs on. */
void ek_scheduler_close(ek_scheduler *scheduler);

/* A direct request beyond EK_MAX_REQUESTS_AT_WORK waits a few seconds for a place, and then fails with EK_FULL. */
void ek_scheduler_submit(ek_scheduler *scheduler, ek_work *work);

/* Ends submitted work with `reason`, unless it has ended. */
void ek_scheduler_cancel(ek_scheduler *scheduler, ek_work *work, const ek_error *reason);

/* From any thread: a study has new units, or has ended, through something that the scheduler did not run. */
void ek_scheduler_wake(ek_scheduler *scheduler);

typedef struct {
    unsigned workers, busy_threads, requests_at_work, requests_waiting;
    double busy_seconds;
    uint64_t games_played;
} ek_scheduler_figures;

ek_scheduler_figures ek_scheduler_measure(ek_scheduler *scheduler);

#endif
