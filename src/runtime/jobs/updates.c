#include "runtime/jobs/updates.h"

#include <stdlib.h>

typedef struct {
    ek_store_call call;
    ek_job_updates *updates;
    ek_job_record job;
    ek_bytes records;
} update;

static bool write_update(void *owner, ek_store *store, ek_error *error) {
    update *self = owner;
    if (self->records.failed) self->records.size = 0;
    return ek_store_update(store, &self->job, &self->records, error);
}

static void on_update_written(void *owner, const ek_error *failure) {
    (void)failure;
    update *self = owner;
    self->updates->pending--;
    ek_bytes_free(&self->records);
    free(self);
}

void ek_send_job_update(ek_job_updates *updates, const ek_job_record *job, ek_bytes *records) {
    update *self = malloc(sizeof *self);
    if (self == NULL) {
        ek_bytes_free(records);
        return;
    }
    *self = (update){.call = {.run = write_update, .done = on_update_written, .owner = self},
                     .updates = updates,
                     .job = *job,
                     .records = *records};
    *records = (ek_bytes){0};
    updates->pending++;
    ek_store_thread_send(updates->thread, &self->call);
}
