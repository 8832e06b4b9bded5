/* A live job in memory, shared by the files of this folder. It goes round this cycle until it ends:
 *
 *     WAITING -> LOADING (store) -> WORKING (pool) -> SAVING (store) -> gone
 *        ^----------------'--------------'              ^-> UNSAVED
 *
 * While another thread has it, the loop touches only `record`, `stage`, `note` and what `lock` guards. */
#ifndef EK_RUNTIME_JOBS_LIVE_H
#define EK_RUNTIME_JOBS_LIVE_H

#include "runtime/jobs/jobs.h"
#include "runtime/store/store_thread.h"

/* What one attempt at a job holds. A job that waits its turn has none, so a long queue is cheap. */
typedef struct {
    ek_work work;
    ek_errand errand;
    ek_job_record record; /* the copy that the store's thread reads */
    ek_bytes documents[EK_JOB_DOCUMENT_COUNT];
    ek_bytes checkpoint; /* read from the store, and then the last records of an attempt that stopped early */
    ek_account memory;
    void *observed;
    ek_task task;
    ek_crash_note crash_note; /* the job, and how far it had got when this attempt began */

    pthread_mutex_t lock;
    ek_study *study; /* NULL unless it is there to be read */
} ek_job_attempt;

typedef struct ek_live_job {
    struct ek_live_job *next;
    ek_jobs *jobs;
    ek_job_record record;
    enum { EK_LIVE_WAITING, EK_LIVE_LOADING, EK_LIVE_WORKING, EK_LIVE_SAVING, EK_LIVE_UNSAVED } stage;
    ek_job_attempt *attempt;
    const char *note;   /* why it is held up; a literal, or NULL */
    bool takes_turns;   /* only one such job runs at a time */
    unsigned setbacks;  /* attempts that have stopped for want of memory or of the store */
    unsigned crowdings; /* those in a row that found no memory though other work held little */
    double wait_until;  /* after a setback */
    double checkpoint_at;
} ek_live_job;

struct ek_jobs {
    ek_jobs_options options;
    ek_store *store;
    ek_store_thread *thread;
    uv_timer_t timer; /* runs while any job is live */
    ek_live_job *first;
    unsigned arriving;    /* jobs on their way to the disk */
    unsigned updates_out; /* checkpoints on their way there */
    bool is_paused;
    double quiet_until; /* a failing store would otherwise fill the log */
    ek_jobs_figures totals;
};

/* Puts a stored job at the back of the queue. False without memory. */
bool ek_jobs_enlist(ek_jobs *jobs, const ek_job_record *record, bool takes_turns);

/* Starts the jobs whose turn it is, now and from then on. */
void ek_jobs_stir(ek_jobs *jobs);

void ek_jobs_forget_all(ek_jobs *jobs);

/* NULL if it has ended. */
ek_live_job *ek_jobs_find_live(ek_jobs *jobs, const char *id);

/* The store has the job as cancelled: stop its work. */
void ek_live_job_drop(ek_live_job *job);

void ek_live_job_refresh_progress(ek_live_job *job);

void ek_jobs_note_store_failure(ek_jobs *jobs, const ek_error *failure);

/* The work's two steps on the pool. An attempt that ends the job leaves its documents, and EK_OK as the work's error.
 */
bool ek_job_begin(ek_work *work, const ek_budget *budget, ek_study **study, ek_error *error);
bool ek_job_conclude(ek_work *work, const ek_budget *budget, ek_study *study, ek_error *error);

#endif
