/* Each query is one call to the store's thread, where its JSON is written too, since a result can be large. It takes
 * along the state of the live jobs, which the store may not have yet. */
#include "runtime/jobs/queries.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text/text.h"
#include "runtime/identifier.h"
#include "wire/wire.h"

/* A page of jobs with their requests ends once it has passed this. */
enum { FULL_PAGE_BYTES = 4 << 20 };

typedef struct {
    ek_store_call call;
    ek_jobs *jobs;
    ek_job_reply *reply;
    const char *id, *request;
    ek_job_view view;
    bool keep; /* a job that has ended is not removed */
    ek_job_filter filter;
    bool with_requests;
    struct {
        ek_store *store;
        unsigned count;
        bool has_more, failed;
    } listing;
    ek_bytes preview; /* the member, with its comma; or empty */
    ek_bytes states;  /* of ek_job_state */
} query;

/* Leaves the object open, for the stored documents. */
static void write_head(const ek_job_record *job, const char *note, ek_bytes *out) {
    ek_arena arena = {0};
    ek_value *head = ek_put_object(&arena, NULL, NULL);
    ek_put_text(&arena, head, "id", job->id);
    ek_put_text(&arena, head, "task", job->task);
    ek_put_text(&arena, head, "status", ek_job_status_names[job->status]);
    ek_put_real(&arena, head, "progress", job->progress);
    ek_put_text(&arena, head, "created", job->created.text);
    ek_put_text(&arena, head, "game", job->game);
    if (note != NULL) ek_put_text(&arena, head, "note", note);
    out->failed |= arena.failed;
    if (!out->failed) ek_wire_json(head, out);
    if (!out->failed) out->size--;
    ek_arena_free(&arena);
}

static void write_preview(ek_jobs *jobs, const char *id, ek_bytes *out) {
    const char *preview = ek_job_queue_preview(jobs->queue, id);
    if (*preview != '\0') ek_bytes_format(out, ",\"preview\":%s", preview);
}

/* Gives the job's note, or NULL. */
static const char *apply_state(const query *self, const ek_store *store, ek_job_record *job) {
    if (!ek_job_is_live(job->status)) return NULL;
    const ek_job_state *states = (const ek_job_state *)self->states.data;
    for (size_t index = 0; index < self->states.size / sizeof *states; index++) {
        if (states[index].record.number != job->number) continue;
        job->status = states[index].record.status;
        job->progress = states[index].record.progress;
        return states[index].note;
    }
    return ek_store_is_healthy(store)
               ? NULL
               : "The job store is failing, so this job may not go on. The server's log says why.";
}

static bool write_member(ek_store *store, const ek_job_reply *reply, ek_job_document document, const char *name,
                         ek_error *error) {
    ek_bytes_format(reply->out, ",\"%s\":", name);
    return ek_store_read(store, &reply->job, document, reply->memory, reply->out, error);
}

static bool write_job(const query *self, ek_store *store, bool whole, ek_error *error) {
    ek_job_reply *reply = self->reply;
    ek_job_record *job = &reply->job;
    write_head(job, apply_state(self, store, job), reply->out);
    if (ek_job_is_live(job->status) && self->preview.size > 0)
        ek_bytes_add(reply->out, self->preview.data, self->preview.size);
    if ((whole || self->with_requests) && !write_member(store, reply, EK_JOB_REQUEST, "request", error)) return false;
    if (whole && job->status == EK_JOB_DONE && !write_member(store, reply, EK_JOB_RESULT, "result", error))
        return false;
    if (job->status == EK_JOB_FAILED && !write_member(store, reply, EK_JOB_ERROR, "error", error)) return false;
    ek_bytes_add_byte(reply->out, '}');
    return true;
}

static void on_replied(void *owner, const ek_error *failure) {
    query *self = owner;
    self->reply->done(self->reply->owner, failure);
    ek_bytes_free(&self->preview);
    ek_bytes_free(&self->states);
    free(self);
}

/* Sends a copy of `fields`. False, and already replied to, if there was no memory. */
static bool send_query(ek_jobs *jobs, const query *fields) {
    query *self = malloc(sizeof *self);
    if (self == NULL) {
        ek_error error;
        ek_fail_memory(&error);
        fields->reply->done(fields->reply->owner, &error);
        return false;
    }
    *self = *fields;
    self->jobs = jobs;
    self->call.owner = self;
    if (self->call.done == NULL) self->call.done = on_replied;
    ek_job_queue_snapshot(jobs->queue, &self->states);
    ek_store_thread_send(jobs->thread, &self->call);
    return true;
}

static bool run_add(void *owner, ek_store *store, ek_error *error) {
    query *self = owner;
    ek_job_record *job = &self->reply->job;
    return ek_store_add(store, job, self->request, error) && write_job(self, store, false, error);
}

static void on_added(void *owner, const ek_error *failure) {
    query *self = owner;
    ek_jobs *jobs = self->jobs;
    jobs->arriving--;
    if (failure == NULL && !ek_job_queue_add(jobs->queue, &self->reply->job, false))
        ek_log_line(jobs->log, "event=job_waits_for_restart job=%s", self->reply->job.id);
    on_replied(self, failure);
}

void ek_jobs_add(ek_jobs *jobs, ek_task task, const char *game, const char *request, ek_job_reply *reply) {
    unsigned waiting = jobs->arriving + ek_job_queue_count(jobs->queue).waiting;
    ek_job_record *job = &reply->job;
    *job = (ek_job_record){.created = ek_timestamp_now()};
    snprintf(job->task, sizeof job->task, "%s", ek_task_names[task]);
    snprintf(job->game, sizeof job->game, "%s", game);
    ek_utf8_repair(job->game);
    ek_error error;
    if (waiting >= EK_MAX_WAITING_JOBS) {
        ek_fail(&error, EK_FULL, NULL, "%s jobs are waiting, which is the limit. Cancel some, or try again later.",
                ek_grouped(EK_MAX_WAITING_JOBS).text);
    } else if (ek_random_identifier(job->id, EK_JOB_ID_LENGTH, &error)) {
        jobs->arriving +=
            send_query(jobs, &(query){.call = {.run = run_add, .done = on_added}, .reply = reply, .request = request});
        return;
    }
    reply->done(reply->owner, &error);
}

static bool fail_without_csv(const ek_job_record *job, ek_error *error) {
    int task = ek_name_find(job->task, ek_task_names, EK_TASK_COUNT);
    if (task < 0 || !ek_wire_offers_csv((ek_task)task))
        return ek_fail(error, EK_BAD_REQUEST, "format", "A %s job has no CSV. Leave out format to get JSON.",
                       job->task);
    return ek_fail(error, EK_NOT_FOUND, NULL, "Job %s has no result: its status is \"%s\".", job->id,
                   ek_job_status_names[job->status]);
}

static bool run_show(void *owner, ek_store *store, ek_error *error) {
    query *self = owner;
    ek_job_reply *reply = self->reply;
    if (!ek_store_find(store, self->id, &reply->job, error)) return false;
    if (self->view >= EK_SHOW_CSV_IF_ANY) {
        size_t start = reply->out->size;
        if (!ek_store_read(store, &reply->job, EK_JOB_CSV, reply->memory, reply->out, error)) return false;
        reply->is_csv = reply->out->size > start;
        if (reply->is_csv) return true;
        if (self->view == EK_SHOW_CSV) return fail_without_csv(&reply->job, error);
    }
    return write_job(self, store, self->view != EK_SHOW_SUMMARY, error);
}

void ek_jobs_show(ek_jobs *jobs, const char *id, ek_job_view view, ek_job_reply *reply) {
    query fields = {.call.run = run_show, .reply = reply, .id = id, .view = view};
    write_preview(jobs, id, &fields.preview);
    if (!send_query(jobs, &fields)) ek_bytes_free(&fields.preview);
}

static void list_job(void *context, const ek_job_record *job) {
    query *self = context;
    self->listing.has_more = self->listing.count == self->filter.limit || self->reply->out->size > FULL_PAGE_BYTES;
    if (self->listing.has_more || self->listing.failed) return;
    if (self->listing.count++ > 0) ek_bytes_add_byte(self->reply->out, ',');
    self->reply->job = *job;
    self->listing.failed = !write_job(self, self->listing.store, false, &self->call.error);
}

/* It reads one job more than the page holds, to learn whether there is a next page. */
static bool run_list(void *owner, ek_store *store, ek_error *error) {
    query *self = owner;
    ek_bytes *out = self->reply->out;
    ek_job_filter filter = self->filter;
    filter.limit++;
    self->listing.store = store;
    ek_bytes_add_text(out, "{\"jobs\":[");
    if (!ek_store_list(store, &filter, list_job, self, error) || self->listing.failed) return false;
    if (self->listing.has_more)
        ek_bytes_format(out, "],\"next\":\"%lld\"}", (long long)self->reply->job.number);
    else
        ek_bytes_add_text(out, "],\"next\":null}");
    return true;
}

void ek_jobs_list(ek_jobs *jobs, const ek_job_filter *filter, bool with_requests, ek_job_reply *reply) {
    send_query(jobs, &(query){.call.run = run_list, .reply = reply, .filter = *filter, .with_requests = with_requests});
}

/* A job that ended only after the client asked to cancel it keeps its result. */
static bool run_delete(void *owner, ek_store *store, ek_error *error) {
    query *self = owner;
    ek_job_record *job = &self->reply->job;
    if (!ek_store_find(store, self->id, job, error)) return false;
    if (ek_job_is_live(job->status)) {
        apply_state(self, store, job);
        job->status = EK_JOB_CANCELLED;
        if (!ek_store_end(store, job, NULL, error)) return false;
    } else if (!self->keep) {
        return ek_store_remove(store, job->number, error);
    }
    return write_job(self, store, false, error);
}

static void on_deleted(void *owner, const ek_error *failure) {
    query *self = owner;
    if (failure == NULL && self->reply->job.status == EK_JOB_CANCELLED)
        ek_job_queue_cancel(self->jobs->queue, self->id);
    on_replied(self, failure);
}

void ek_jobs_delete(ek_jobs *jobs, const char *id, bool keep, ek_job_reply *reply) {
    ek_job_state live;
    send_query(jobs, &(query){.call = {.run = run_delete, .done = on_deleted},
                              .reply = reply,
                              .id = id,
                              .keep = keep || ek_job_queue_find(jobs->queue, id, &live)});
}

bool ek_jobs_peek(ek_jobs *jobs, const char *id, ek_bytes *out) {
    ek_job_state state;
    if (!ek_job_queue_find(jobs->queue, id, &state)) return false;
    if (out == NULL) return true;
    write_head(&state.record, state.note, out);
    write_preview(jobs, id, out);
    ek_bytes_add_byte(out, '}');
    return true;
}
