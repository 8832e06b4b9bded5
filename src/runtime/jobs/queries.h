/* What clients ask of jobs, with the replies as JSON. Call everything on the loop's thread. */
#ifndef EK_RUNTIME_JOBS_QUERIES_H
#define EK_RUNTIME_JOBS_QUERIES_H

#include "runtime/jobs/jobs.h"

enum { EK_MAX_WAITING_JOBS = 1000 };

/* Where a query's result goes. `done` is called once, possibly before the query's function returns. Until then
 * the caller keeps this, the function's arguments and `out`. */
typedef struct ek_job_reply {
    void (*done)(void *owner, const ek_error *failure); /* `failure` is NULL after a success */
    void *owner;
    ek_bytes *out;      /* JSON is appended here, unless `is_csv` */
    ek_account *memory; /* is charged for what the store reads into `out` */
    bool is_csv;        /* filled in */
    ek_job_record job;  /* filled in, where the query is about one */
} ek_job_reply;

/* Replies once the job is on disk. `request` is ek_decoded's `portable`. */
void ek_jobs_add(ek_jobs *jobs, ek_task task, const char *game, const char *request, ek_job_reply *reply);

typedef enum {
    EK_SHOW_SUMMARY, /* without the request and the result */
    EK_SHOW_ALL,
    EK_SHOW_CSV_IF_ANY, /* else all */
    EK_SHOW_CSV
} ek_job_view;

void ek_jobs_show(ek_jobs *jobs, const char *id, ek_job_view view, ek_job_reply *reply);

/* {"jobs": [summaries], "next": cursor}. With their requests, a page may end early. */
void ek_jobs_list(ek_jobs *jobs, const ek_job_filter *filter, bool with_requests, ek_job_reply *reply);

/* Cancels a live job and gives its summary. An ended one is removed, which gives nothing, unless `keep`. */
void ek_jobs_delete(ek_jobs *jobs, const char *id, bool keep, ek_job_reply *reply);

/* Whether the job is live, at once and without the store. If so, it appends its summary, unless `out` is NULL. */
bool ek_jobs_peek(ek_jobs *jobs, const char *id, ek_bytes *out);

#endif
