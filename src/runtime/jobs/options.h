/* What jobs need of the server around them. */
#ifndef EK_RUNTIME_JOBS_OPTIONS_H
#define EK_RUNTIME_JOBS_OPTIONS_H

#include "runtime/log.h"
#include "runtime/scheduler.h"

/* Lets something else share the work of running jobs, through ek_study_lease and ek_scheduler_wake. The first two run
 * on the pool, for several jobs at once, and must be quick. A job may start again later, with a new study. */
typedef struct {
    /* The study is restored, and no unit has been taken. All three stay valid until `stopping`, which is given what
     * this returns. */
    void *(*started)(void *context, ek_study *study, const char *id, const char *portable_request);
    /* The study has ended, and is freed when this returns. */
    void (*stopping)(void *context, void *started);
    /* On the loop: appends whole lines of Prometheus text to /metrics. */
    void (*write_metrics)(void *context, ek_bytes *out);
    void *context;
} ek_job_observer;

/* Pointers are borrowed until ek_jobs_close. */
typedef struct {
    uv_loop_t *loop;
    ek_scheduler *scheduler;
    ek_log *log;
    ek_memory *memory;
    unsigned workers;
    bool simd;
    ek_job_observer observer; /* or all zeros */
} ek_jobs_options;

#endif
