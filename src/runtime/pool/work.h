/* One request or job, as the scheduler runs it. */
#ifndef EK_RUNTIME_POOL_WORK_H
#define EK_RUNTIME_POOL_WORK_H

#include <sys/queue.h>

#include "runtime/crashes.h"
#include "study/study.h"

typedef enum { EK_WORK_NEW, EK_WORK_STUDYING, EK_WORK_CONCLUDING, EK_WORK_FINISHED } ek_work_stage;

/* Its owner zeroes it, fills in the first part, and keeps it until `done` is called. The first two functions run on the
 * pool, with a budget that holds only the cancellation and the times. */
typedef struct ek_work {
    /* Sets `*study` if there is one to run. */
    bool (*begin)(struct ek_work *work, const ek_budget *budget, ek_study **study, ek_error *error);
    /* Once the study has ended and no unit is running. The scheduler is then finished with the study. */
    bool (*conclude)(struct ek_work *work, const ek_budget *budget, ek_study *study, ek_error *error);
    /* On the loop's thread, always, once, and never from within a call to the scheduler. */
    void (*done)(struct ek_work *work);
    void *owner;
    bool is_job;
    const ek_crash_note *crash_note; /* left if the work crashes the process; or NULL */
    double started;                  /* on ek_now's clock */
    double max_seconds;              /* from `started`, waiting included; 0 for no limit */

    ek_error error;             /* for `done`: EK_OK, or why a step failed or never ran */
    _Atomic int64_t held_bytes; /* roughly the shared memory that it holds; any thread may read it */

    struct ek_work_state {
        TAILQ_ENTRY(ek_work) link;
        bool is_admitted; /* to the pool; the loop's own */
        ek_work_stage stage;
        ek_study *study;
        unsigned running, paused; /* threads */
        atomic_bool cancelled;
        double served;       /* seconds on a thread */
        double virtual_time; /* in fair queuing, the lowest goes next */
    } state;                 /* the scheduler's own */
} ek_work;

typedef TAILQ_HEAD(ek_work_list, ek_work) ek_work_list;

#endif
