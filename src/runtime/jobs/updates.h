/* Sends live jobs' progress and checkpoints to the store. An update that fails is dropped: that only means more work to
 * do again after a restart. */
#ifndef EK_RUNTIME_JOBS_UPDATES_H
#define EK_RUNTIME_JOBS_UPDATES_H

#include "runtime/store/store_thread.h"

typedef struct {
    ek_store_thread *thread;
    unsigned pending; /* on their way to the disk */
} ek_job_updates;

/* On the loop. Takes what `records` holds. */
void ek_send_job_update(ek_job_updates *updates, const ek_job_record *job, ek_bytes *records);

#endif
