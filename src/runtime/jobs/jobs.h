/* Work that outlives its client and the server. The store is the truth about every job; this module keeps the live
 * ones moving through the scheduler, and answers questions about them all. Call everything on the loop's thread. */
#ifndef EK_RUNTIME_JOBS_JOBS_H
#define EK_RUNTIME_JOBS_JOBS_H

#include "runtime/scheduler.h"
#include "runtime/store/store.h"

enum { EK_MAX_RUNNING_JOBS = 16, EK_MAX_WAITING_JOBS = 1000 };

typedef struct ek_jobs ek_jobs;

/* Lets something else share the work of running jobs, through ek_study_lend and ek_scheduler_wake. The first two run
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

/* Takes `store`, even on failure, and resumes its unfinished jobs. */
ek_jobs *ek_jobs_open(ek_store *store, const ek_jobs_options *options, ek_error *error);

/* Checkpoints and stops the running jobs, and starts no more. Run the loop until ek_jobs_are_still, and then close. */
void ek_jobs_pause(ek_jobs *jobs);
bool ek_jobs_are_still(const ek_jobs *jobs);
void ek_jobs_close(ek_jobs *jobs);

/* How a question is answered. `done` is called once, possibly before the function that was asked returns. Until then
 * the caller keeps this, the function's arguments and `out`. */
typedef struct ek_job_answer {
    void (*done)(void *owner, const ek_error *failure); /* `failure` is NULL after a success */
    void *owner;
    ek_bytes *out;      /* JSON is appended here, unless `is_csv` */
    ek_account *memory; /* is charged for what the store reads into `out` */
    bool is_csv;        /* filled in */
    ek_job_record job;  /* filled in, where the question is about one */
} ek_job_answer;

/* Answers once the job is on disk. `request` is ek_decoded's `portable`. */
void ek_jobs_add(ek_jobs *jobs, ek_task task, const char *game, const char *request, ek_job_answer *answer);

typedef enum {
    EK_SHOW_SUMMARY, /* without the request and the result */
    EK_SHOW_ALL,
    EK_SHOW_CSV_IF_ANY, /* else all */
    EK_SHOW_CSV
} ek_job_view;

void ek_jobs_show(ek_jobs *jobs, const char *id, ek_job_view view, ek_job_answer *answer);

/* {"jobs": [summaries], "next": cursor} */
void ek_jobs_list(ek_jobs *jobs, const ek_job_filter *filter, ek_job_answer *answer);

/* Cancels a live job and gives its summary. An ended one is removed, which gives nothing, unless `keep`. */
void ek_jobs_delete(ek_jobs *jobs, const char *id, bool keep, ek_job_answer *answer);

/* Whether the job is live, at once and without the store. If so, it appends its summary, unless `out` is NULL. */
bool ek_jobs_peek(ek_jobs *jobs, const char *id, ek_bytes *out);

typedef struct {
    uint64_t by_status[EK_JOB_STATUS_COUNT]; /* live jobs now, and jobs that have ended since the server started */
    uint64_t store_failures;
} ek_jobs_figures;

ek_jobs_figures ek_jobs_measure(const ek_jobs *jobs);

#endif
