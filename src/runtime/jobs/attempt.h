/* One attempt at a job: from the stored request and checkpoint to the documents that end it. A job that waits its turn
 * has none, so a long queue is cheap. */
#ifndef EK_RUNTIME_JOBS_ATTEMPT_H
#define EK_RUNTIME_JOBS_ATTEMPT_H

#include "runtime/jobs/options.h"
#include "runtime/store/store.h"

typedef struct ek_attempt ek_attempt;

/* NULL without memory. `options` is borrowed. */
ek_attempt *ek_attempt_new(const ek_job_record *job, const ek_jobs_options *options);

/* Not while it is at work or with the store's thread. Accepts NULL. */
void ek_attempt_free(ek_attempt *attempt);

/* On the store's thread, first. */
bool ek_attempt_load(ek_attempt *attempt, ek_store *store, ek_error *error);
bool ek_attempt_has_checkpoint(const ek_attempt *attempt);

/* On the loop. `done` is called there once the work has ended, with EK_OK if it has left a result. */
void ek_attempt_start(ek_attempt *attempt, void (*done)(void *owner, const ek_error *outcome), void *owner);
void ek_attempt_stop(ek_attempt *attempt);

/* While it is at work, or after. */
double ek_attempt_progress(ek_attempt *attempt);
int64_t ek_attempt_memory(const ek_attempt *attempt);

/* The figures so far as JSON, or "". It lasts until the next call. */
const char *ek_attempt_preview(ek_attempt *attempt);

/* Appends the checkpoint records that have changed since the last call. */
void ek_attempt_checkpoint(ek_attempt *attempt, ek_bytes *records);

/* After the work: fixes how the job ends, which ek_attempt_save then writes on the store's thread. */
ek_job_status ek_attempt_end(ek_attempt *attempt, const ek_error *outcome, double progress);
bool ek_attempt_save(ek_attempt *attempt, ek_store *store, ek_error *error);

/* The memory that its documents hold. */
size_t ek_attempt_document_bytes(const ek_attempt *attempt);

#endif
