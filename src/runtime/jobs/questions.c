/* What clients ask about jobs. Each question is one errand, and its JSON is written on the store's thread, since a
 * result can be large. The errand takes along what the store may not have yet: the latest about the jobs in hand. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "runtime/identifier.h"
#include "runtime/jobs/live.h"
#include "wire/wire.h"

typedef struct {
    int64_t number;
    ek_job_status status;
    double progress;
    const char *note;
} latest_news;

typedef struct {
    ek_errand errand;
    ek_jobs *jobs;
    ek_job_answer *answer;
    const char *id, *request;
    ek_job_view view;
    bool keep; /* a job that has ended is not removed */
    ek_job_filter filter;
    struct {
        ek_store *store;
        unsigned count;
        bool has_more, failed;
    } listing;
    size_t news_count;
    latest_news news[];
} question;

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

static const char *apply_news(const question *self, ek_job_record *job) {
    for (const latest_news *news = self->news; news < self->news + self->news_count; news++) {
        if (news->number != job->number || !ek_job_is_live(job->status)) continue;
        job->status = news->status;
        job->progress = news->progress;
        return news->note;
    }
    return NULL;
}

static bool write_member(ek_store *store, const ek_job_answer *answer, ek_job_document document, const char *name,
                         ek_error *error) {
    const ek_job_record *job = &answer->job;
    ek_bytes *out = answer->out;
    ek_bytes_format(out, ",\"%s\":", name);
    size_t start = out->size;
    if (!ek_store_read(store, job->number, document, answer->memory, out, error)) return false;
    return out->size > start ||
           ek_fail(error, EK_STORE_FAILED, NULL, "The job store is damaged: job %s has lost its %s.", job->id, name);
}

static bool write_job(const question *self, ek_store *store, bool whole, ek_error *error) {
    ek_job_answer *answer = self->answer;
    ek_job_record *job = &answer->job;
    ek_bytes *out = answer->out;
    write_head(job, apply_news(self, job), out);
    if (whole && !write_member(store, answer, EK_JOB_REQUEST, "request", error)) return false;
    if (whole && job->status == EK_JOB_DONE && !write_member(store, answer, EK_JOB_RESULT, "result", error))
        return false;
    if (job->status == EK_JOB_FAILED && !write_member(store, answer, EK_JOB_ERROR, "error", error)) return false;
    ek_bytes_add_byte(out, '}');
    return true;
}

static void on_answered(void *owner, const ek_error *failure) {
    question *self = owner;
    if (failure != NULL) ek_jobs_note_store_failure(self->jobs, failure);
    self->answer->done(self->answer->owner, failure);
    free(self);
}

static bool has_news(const ek_live_job *job) {
    return ek_job_is_live(job->record.status) && (job->stage != EK_LIVE_WAITING || job->note != NULL);
}

/* Sends a question with the fields of `asked`. False, and already answered, if there was no memory. */
static bool ask(ek_jobs *jobs, const question *asked) {
    size_t count = 0;
    for (const ek_live_job *job = jobs->first; job != NULL; job = job->next) count += has_news(job);
    question *self = malloc(sizeof *self + count * sizeof *self->news);
    if (self == NULL) {
        ek_error error;
        ek_fail_memory(&error);
        asked->answer->done(asked->answer->owner, &error);
        return false;
    }
    *self = *asked;
    self->jobs = jobs;
    self->errand.owner = self;
    if (self->errand.done == NULL) self->errand.done = on_answered;
    for (ek_live_job *job = jobs->first; job != NULL; job = job->next) {
        if (!has_news(job)) continue;
        ek_live_job_refresh_progress(job);
        self->news[self->news_count++] =
            (latest_news){job->record.number, job->record.status, job->record.progress, job->note};
    }
    ek_store_thread_send(jobs->thread, &self->errand);
    return true;
}

static bool run_add(void *owner, ek_store *store, ek_error *error) {
    question *self = owner;
    ek_job_record *job = &self->answer->job;
    return ek_store_add(store, job, self->request, error) && write_job(self, store, false, error);
}

static void on_added(void *owner, const ek_error *failure) {
    question *self = owner;
    ek_jobs *jobs = self->jobs;
    jobs->arriving--;
    if (failure == NULL && !ek_jobs_enlist(jobs, &self->answer->job, false))
        ek_log_line(jobs->options.log, "event=job_waits_for_restart job=%s", self->answer->job.id);
    ek_jobs_stir(jobs);
    on_answered(self, failure);
}

void ek_jobs_add(ek_jobs *jobs, ek_task task, const char *game, const char *request, ek_job_answer *answer) {
    unsigned waiting = jobs->arriving;
    for (const ek_live_job *job = jobs->first; job != NULL; job = job->next) waiting += job->stage == EK_LIVE_WAITING;
    ek_job_record *job = &answer->job;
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
            ask(jobs, &(question){.errand = {.run = run_add, .done = on_added}, .answer = answer, .request = request});
        return;
    }
    answer->done(answer->owner, &error);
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
    question *self = owner;
    ek_job_answer *answer = self->answer;
    if (!ek_store_find(store, self->id, &answer->job, error)) return false;
    if (self->view >= EK_SHOW_CSV_IF_ANY) {
        size_t start = answer->out->size;
        if (!ek_store_read(store, answer->job.number, EK_JOB_CSV, answer->memory, answer->out, error)) return false;
        answer->is_csv = answer->out->size > start;
        if (answer->is_csv) return true;
        if (self->view == EK_SHOW_CSV) return fail_without_csv(&answer->job, error);
    }
    return write_job(self, store, self->view != EK_SHOW_SUMMARY, error);
}

void ek_jobs_show(ek_jobs *jobs, const char *id, ek_job_view view, ek_job_answer *answer) {
    ask(jobs, &(question){.errand.run = run_show, .answer = answer, .id = id, .view = view});
}

static void list_job(void *context, const ek_job_record *job) {
    question *self = context;
    self->listing.has_more = self->listing.count == self->filter.limit;
    if (self->listing.has_more || self->listing.failed) return;
    if (self->listing.count++ > 0) ek_bytes_add_byte(self->answer->out, ',');
    self->answer->job = *job;
    self->listing.failed = !write_job(self, self->listing.store, false, &self->errand.error);
}

/* It reads one job more than the page holds, to learn whether there is a next page. */
static bool run_list(void *owner, ek_store *store, ek_error *error) {
    question *self = owner;
    ek_bytes *out = self->answer->out;
    ek_job_filter filter = self->filter;
    filter.limit++;
    self->listing.store = store;
    ek_bytes_add_text(out, "{\"jobs\":[");
    if (!ek_store_list(store, &filter, list_job, self, error) || self->listing.failed) return false;
    if (self->listing.has_more)
        ek_bytes_format(out, "],\"next\":\"%lld\"}", (long long)self->answer->job.number);
    else
        ek_bytes_add_text(out, "],\"next\":null}");
    return true;
}

void ek_jobs_list(ek_jobs *jobs, const ek_job_filter *filter, ek_job_answer *answer) {
    ask(jobs, &(question){.errand.run = run_list, .answer = answer, .filter = *filter});
}

/* A job that ended only after the client asked to cancel it keeps its result. */
static bool run_delete(void *owner, ek_store *store, ek_error *error) {
    question *self = owner;
    ek_job_record *job = &self->answer->job;
    if (!ek_store_find(store, self->id, job, error)) return false;
    if (ek_job_is_live(job->status)) {
        apply_news(self, job);
        job->status = EK_JOB_CANCELLED;
        if (!ek_store_end(store, job, NULL, error)) return false;
    } else if (!self->keep) {
        return ek_store_remove(store, job->number, error);
    }
    return write_job(self, store, false, error);
}

static void on_deleted(void *owner, const ek_error *failure) {
    question *self = owner;
    ek_live_job *job = ek_jobs_find_live(self->jobs, self->id);
    if (failure == NULL && job != NULL && self->answer->job.status == EK_JOB_CANCELLED) ek_live_job_drop(job);
    on_answered(self, failure);
}

void ek_jobs_delete(ek_jobs *jobs, const char *id, bool keep, ek_job_answer *answer) {
    ask(jobs, &(question){.errand = {.run = run_delete, .done = on_deleted},
                          .answer = answer,
                          .id = id,
                          .keep = keep || ek_jobs_find_live(jobs, id) != NULL});
}

bool ek_jobs_peek(ek_jobs *jobs, const char *id, ek_bytes *out) {
    ek_live_job *job = ek_jobs_find_live(jobs, id);
    if (job == NULL || out == NULL) return job != NULL;
    ek_live_job_refresh_progress(job);
    write_head(&job->record, job->note, out);
    ek_bytes_add_byte(out, '}');
    return true;
}
