/* Jobs on disk, in SQLite. Every change is one transaction, synced before the call returns; a failure is
 * EK_STORE_FAILED and changes nothing. One thread at a time may use a store, and it blocks on the disk. */
#ifndef EK_RUNTIME_STORE_STORE_H
#define EK_RUNTIME_STORE_STORE_H

#include "base/budget.h"
#include "runtime/log.h"

typedef struct ek_store ek_store;

/* Makes the folder and the store if they are missing. NULL if it is refused, which leaves it as it was; `*is_foreign`
 * then says whether another server holds it or a newer release wrote it. A damaged store opens if it can be read. */
ek_store *ek_store_open(const char *folder, bool *is_foreign, ek_error *error);

/* From any thread, and without reading the store: whether it takes new jobs, as far as is known. */
bool ek_store_is_healthy(const ek_store *store);

/* Says why not. If the last write failed, it tries another, so that a store is seen to recover. */
bool ek_store_check_health(ek_store *store, ek_error *error);

/* A descriptor of its folder, open until the store is closed. */
int ek_store_folder(const ek_store *store);

/* Accepts NULL. */
void ek_store_close(ek_store *store);

typedef enum {
    EK_JOB_QUEUED,
    EK_JOB_RUNNING,
    EK_JOB_DONE,
    EK_JOB_FAILED,
    EK_JOB_CANCELLED,
    EK_JOB_STATUS_COUNT
} ek_job_status;

extern const char *const ek_job_status_names[EK_JOB_STATUS_COUNT];

static inline bool ek_job_is_live(ek_job_status status) { return status <= EK_JOB_RUNNING; }

enum { EK_JOB_ID_LENGTH = 24 };

/* A kill is not laid to a job that holds less. */
enum { EK_SUSPECT_MEMORY = 32 << 20 };

typedef struct {
    int64_t number; /* rises with each job, and is never used twice */
    char id[EK_JOB_ID_LENGTH + 1];
    char task[16];
    char game[64];
    ek_timestamp created;
    ek_job_status status;
    double progress;
    int64_t memory; /* the bytes that it holds while it runs */
    /* How often the server has been killed while the job held about `kill_memory`, with no checkpoint since. */
    unsigned kills;
    int64_t kill_memory;
} ek_job_record;

/* The large parts of a job, kept apart so that a list never reads them. All but the CSV are JSON. */
typedef enum { EK_JOB_REQUEST, EK_JOB_RESULT, EK_JOB_CSV, EK_JOB_ERROR, EK_JOB_DOCUMENT_COUNT } ek_job_document;

typedef void ek_job_visitor(void *context, const ek_job_record *job);

/* Call once, after opening: queues the unfinished jobs again, and visits them in the order in which to resume them.
 * `was_interrupted` is set first, and says that the last server did not reach ek_store_release. */
bool ek_store_recover(ek_store *store, bool *was_interrupted, ek_job_visitor *visit, void *context, ek_error *error);
bool ek_store_release(ek_store *store, ek_error *error);

/* Fills in the job's number. */
bool ek_store_add(ek_store *store, ek_job_record *job, const char *request, ek_error *error);

/* EK_NOT_FOUND if there is no such job. */
bool ek_store_find(ek_store *store, const char *id, ek_job_record *job, ek_error *error);

/* A reply this small does not count against --max-memory: the probes, the metrics and a job's status must answer on a
 * full server. The limit on connections bounds them. */
enum { EK_UNCHARGED_BYTES = 32 * 1024 };

/* Appends the document, and charges it to `memory` unless that is NULL. One that is damaged or lost is a failure, but
 * a job need not have CSV. */
bool ek_store_read(ek_store *store, const ek_job_record *job, ek_job_document document, ek_account *memory,
                   ek_bytes *out, ek_error *error);

typedef struct {
    int64_t before;       /* only jobs with a lower number */
    ek_job_status status; /* EK_JOB_STATUS_COUNT for any */
    unsigned limit;
} ek_job_filter;

/* Newest first. The visitor may call ek_store_read. */
bool ek_store_list(ek_store *store, const ek_job_filter *filter, ek_job_visitor *visit, void *context, ek_error *error);

/* Appends the records that this engine version wrote. Damaged ones are left out. */
bool ek_store_read_checkpoint(ek_store *store, int64_t number, ek_bytes *records, ek_error *error);

/* These two leave a job that has ended as it is, so the first ending stands. */

/* Saves a live job's status, progress and memory, and any new records. */
bool ek_store_update(ek_store *store, const ek_job_record *job, const ek_bytes *records, ek_error *error);

/* Saves its last status and progress and each document that is not empty, and drops its checkpoint. `documents` has
 * EK_JOB_DOCUMENT_COUNT entries, or is NULL. */
bool ek_store_end(ek_store *store, const ek_job_record *job, const ek_bytes *documents, ek_error *error);

/* Gives the space back to the disk, even if that is full. */
bool ek_store_remove(ek_store *store, int64_t number, ek_error *error);

#endif
