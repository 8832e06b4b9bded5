#include "runtime/cluster/leases.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/cluster/batching.h"

/* Long enough for JetStream to try another worker first, and short enough that checkpoints keep coming. */
static const double SILENT_SECONDS = 2.5;
/* With nothing else to do, a job waits only this long for a worker to start, to be late, or to show life. */
static const double START_SECONDS = 0.02, LATE_SECONDS = 0.05, QUIET_SECONDS = 1;
static const double SECONDS_BETWEEN_FAILURE_LINES = 10;

typedef struct lease {
    struct lease *next;
    uint64_t number;
    double seconds;     /* that it should take */
    double interval;    /* between its worker's signs of life, if that is longer than usual */
    double heard_at;    /* at first, when it was granted */
    double started_at;  /* 0 while it is queued */
    bool is_open_ended; /* it prepares a trial, whose cost is not known */
    size_t count;
    ek_unit units[];
} lease;

struct ek_shared_job {
    ek_shared_job *next;
    uint64_t number;
    ek_study *study;
    const char *job_id, *request;
    size_t request_size;
    lease *leases; /* the newest first */
    ek_batching batching;
    double quiet_until;
};

ek_shared_job *ek_leases_add_job(ek_leases *leases, ek_study *study, const char *id, const char *request) {
    ek_shared_job *job = malloc(sizeof *job);
    if (job == NULL) return NULL;
    *job = (ek_shared_job){
        .study = study, .job_id = id, .request = request, .request_size = strlen(request), .batching.began = ek_now()};
    pthread_mutex_lock(&leases->lock);
    job->number = ++leases->last_job;
    job->next = leases->jobs;
    leases->jobs = job;
    pthread_mutex_unlock(&leases->lock);
    return job;
}

/* Gives the units from `first` on back to the study. */
static void end_lease(ek_leases *leases, ek_shared_job *job, lease **link, size_t first) {
    lease *ended = *link;
    *link = ended->next;
    for (size_t index = first; index < ended->count; index++) ek_study_release_unit(job->study, &ended->units[index]);
    leases->figures.units_taken_back += ended->count - first;
    leases->figures.out--;
    leases->figures.queued -= ended->started_at == 0;
    free(ended);
    ek_scheduler_wake(leases->scheduler);
}

static void end_all_leases(ek_leases *leases, ek_shared_job *job) {
    while (job->leases != NULL) end_lease(leases, job, &job->leases, 0);
}

static void unlink_job(ek_leases *leases, const ek_shared_job *job) {
    ek_shared_job **link = &leases->jobs;
    while (*link != job) link = &(*link)->next;
    *link = job->next;
}

void ek_leases_remove_job(ek_leases *leases, ek_shared_job *job) {
    if (job == NULL) return;
    pthread_mutex_lock(&leases->lock);
    end_all_leases(leases, job);
    unlink_job(leases, job);
    pthread_mutex_unlock(&leases->lock);
    free(job);
}

/* Granting. */

/* A batch waits for every second thread, so a thread that ends one seldom finds the queue empty. */
static bool has_room(const ek_leases *leases, uint64_t threads) {
    return 2 * leases->figures.queued < threads && leases->figures.out < EK_MAX_LEASES;
}

double ek_leases_poll_seconds(ek_leases *leases, uint64_t threads) {
    static const double shortest = 0.02, without_jobs = 0.05, longest = 0.125;
    pthread_mutex_lock(&leases->lock);
    double timeout = leases->jobs == NULL ? without_jobs : has_room(leases, threads) ? shortest : longest;
    for (const ek_shared_job *job = leases->jobs; job != NULL; job = job->next)
        if (job->leases != NULL) timeout = fmin(timeout, ek_batching_seconds(&job->batching, 0, ek_now()) / 2);
    pthread_mutex_unlock(&leases->lock);
    return fmax(timeout, shortest);
}

static bool grant_from(ek_leases *leases, ek_shared_job *job, uint64_t threads, size_t room, ek_batch *batch) {
    double now = ek_now(), seconds = ek_batching_seconds(&job->batching, threads, now);
    if (now < job->batching.paused_until) return false;
    double planned = ek_batching_fill(&job->batching, job->study, seconds, room, batch);
    if (batch->count == 0) ek_batching_warm_up(&job->batching, job->study, threads, room, batch);
    lease *made = batch->count > 0 ? malloc(sizeof *made + batch->count * sizeof *made->units) : NULL;
    if (made == NULL) {
        for (size_t index = 0; index < batch->count; index++) ek_study_release_unit(job->study, &batch->units[index]);
        return false;
    }
    *made = (lease){.next = job->leases,
                    .number = ++leases->figures.granted,
                    .seconds = planned,
                    .interval = seconds,
                    .heard_at = now,
                    .count = batch->count};
    for (size_t index = 0; index < batch->count; index++) {
        made->units[index] = batch->units[index];
        made->is_open_ended |= batch->units[index].kind == EK_UNIT_TRIAL || batch->units[index].count == 0;
    }
    job->leases = made;
    leases->figures.out++;
    leases->figures.queued++;
    return true;
}

static void move_to_back(ek_leases *leases, ek_shared_job *job) {
    unlink_job(leases, job);
    ek_shared_job **end = &leases->jobs;
    while (*end != NULL) end = &(*end)->next;
    *end = job;
    job->next = NULL;
}

bool ek_leases_grant(ek_leases *leases, uint64_t threads, size_t room, ek_batch_id *id, ek_bytes *message) {
    ek_batch batch;
    pthread_mutex_lock(&leases->lock);
    ek_shared_job *job = has_room(leases, threads) ? leases->jobs : NULL;
    while (job != NULL && !grant_from(leases, job, threads, room, &batch)) job = job->next;
    if (job != NULL) {
        id->job = job->number;
        id->batch = job->leases->number;
        ek_message_begin(message, EK_MESSAGE_BATCH, id);
        ek_batch_pack(&batch, message); /* under the lock, since the descriptions last only as long as the job */
        move_to_back(leases, job);
    }
    pthread_mutex_unlock(&leases->lock);
    return job != NULL;
}

/* Revoking. */

/* Starting a trial again would take as long as it has taken so far, so a live worker keeps it. */
static bool holds_up_job(const lease *out, double now) {
    if (out->started_at == 0) return now - out->heard_at > START_SECONDS;
    if (out->is_open_ended) return now - out->heard_at > QUIET_SECONDS + out->interval;
    return now - out->started_at > 2 * out->seconds + LATE_SECONDS;
}

/* Of the queued batches it takes only the newest, since the workers may be many, and about to take the others. */
static void expire_leases_of(ek_leases *leases, ek_shared_job *job, double now) {
    bool is_starved = job->leases != NULL && !ek_study_has_unit(job->study), took_queued = false;
    for (lease **link = &job->leases; *link != NULL;) {
        const lease *out = *link;
        bool is_queued = out->started_at == 0;
        bool is_needed = is_starved && holds_up_job(out, now) && !(is_queued && took_queued);
        if (!is_needed && now - out->heard_at < SILENT_SECONDS + 2 * out->interval) {
            link = &(*link)->next;
            continue;
        }
        took_queued |= is_queued;
        /* Or the same units would be leased again before a thread here had come for them. */
        double pause = ek_batching_seconds(&job->batching, 0, now);
        job->batching.paused_until = fmax(job->batching.paused_until, now + pause);
        end_lease(leases, job, link, 0);
    }
}

void ek_leases_expire(ek_leases *leases) {
    pthread_mutex_lock(&leases->lock);
    for (ek_shared_job *job = leases->jobs; job != NULL; job = job->next) expire_leases_of(leases, job, ek_now());
    pthread_mutex_unlock(&leases->lock);
}

void ek_leases_revoke_all(ek_leases *leases) {
    pthread_mutex_lock(&leases->lock);
    for (ek_shared_job *job = leases->jobs; job != NULL; job = job->next) end_all_leases(leases, job);
    pthread_mutex_unlock(&leases->lock);
}

/* Messages from workers. */

static ek_shared_job *find_job(const ek_leases *leases, const ek_batch_id *id) {
    ek_shared_job *job = leases->jobs;
    while (job != NULL && job->number != id->job) job = job->next;
    return job != NULL && !ek_study_ended(job->study) ? job : NULL;
}

static lease **find_lease(ek_shared_job *job, const ek_batch_id *id) {
    if (job == NULL) return NULL;
    lease **link = &job->leases;
    while (*link != NULL && (*link)->number != id->batch) link = &(*link)->next;
    return *link != NULL ? link : NULL;
}

ek_message_kind ek_leases_renew(ek_leases *leases, const ek_message *message) {
    pthread_mutex_lock(&leases->lock);
    ek_shared_job *job = find_job(leases, &message->id);
    lease **link = find_lease(job, &message->id);
    if (link != NULL) {
        lease *out = *link;
        out->heard_at = ek_now();
        if (message->kind == EK_MESSAGE_STARTING) {
            leases->figures.queued -= out->started_at == 0;
            leases->figures.redelivered += out->started_at != 0;
            out->started_at = out->heard_at;
        }
    }
    pthread_mutex_unlock(&leases->lock);
    return job == NULL ? EK_MESSAGE_JOB_OVER : link == NULL ? EK_MESSAGE_WITHDRAWN : EK_MESSAGE_WANTED;
}

void ek_leases_read_request(ek_leases *leases, ek_message *message, size_t room, ek_bytes *answer) {
    uint64_t offset = ek_unpack_unsigned(&message->body);
    pthread_mutex_lock(&leases->lock);
    const ek_shared_job *job = find_job(leases, &message->id);
    ek_message_begin(answer, job != NULL ? EK_MESSAGE_CHUNK : EK_MESSAGE_JOB_OVER, &message->id);
    if (job != NULL && offset < job->request_size) {
        size_t left = job->request_size - (size_t)offset;
        ek_pack_unsigned(answer, job->request_size);
        ek_bytes_add(answer, job->request + offset, left < room ? left : room);
    }
    pthread_mutex_unlock(&leases->lock);
}

static void run_locally(ek_leases *leases, ek_shared_job *job, const ek_unit *unit, const char *failure) {
    double now = ek_now();
    ek_study_run_locally(job->study, unit);
    ek_batching_note_failure(&job->batching, now);
    leases->figures.units_failed++;
    if (now < job->quiet_until) return;
    job->quiet_until = now + SECONDS_BETWEEN_FAILURE_LINES;
    ek_log_line(leases->log,
                "event=remote_unit_failed job=%s detail=\"The server does this unit itself. A worker says: %s\"",
                job->job_id, ek_log_value(failure).text);
}

/* False if the result is malformed. */
static bool accept_unit(ek_leases *leases, ek_shared_job *job, const ek_unit *unit, const ek_outcome *outcome) {
    if (*outcome->failure != '\0') {
        run_locally(leases, job, unit, outcome->failure);
        return true;
    }
    ek_acceptance acceptance = ek_study_accept(job->study, unit, outcome->result, outcome->size);
    if (acceptance == EK_MALFORMED) run_locally(leases, job, unit, "(its result cannot be read)");
    if (acceptance == EK_ACCEPTED) {
        ek_batching_note_success(&job->batching, unit, outcome->seconds);
        leases->figures.units_done++;
        leases->figures.worker_seconds += outcome->seconds;
    }
    return acceptance != EK_MALFORMED;
}

bool ek_leases_accept_results(ek_leases *leases, ek_message *message) {
    bool is_sound = true;
    pthread_mutex_lock(&leases->lock);
    ek_shared_job *job = find_job(leases, &message->id);
    lease **link = find_lease(job, &message->id);
    if (link == NULL) {
        leases->figures.duplicates++;
    } else {
        size_t accepted = 0;
        for (ek_outcome outcome; is_sound && message->body.left > 0;)
            is_sound = accepted < (*link)->count && ek_outcome_unpack(&message->body, &outcome) &&
                       accept_unit(leases, job, &(*link)->units[accepted++], &outcome);
        end_lease(leases, job, link, accepted);
    }
    pthread_mutex_unlock(&leases->lock);
    return is_sound;
}

ek_lease_figures ek_leases_measure(ek_leases *leases) {
    pthread_mutex_lock(&leases->lock);
    ek_lease_figures figures = leases->figures;
    pthread_mutex_unlock(&leases->lock);
    return figures;
}
