#include "runtime/cluster/loans.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/cluster/pacing.h"
#include "runtime/cluster/quotes.h"

/* Long enough for JetStream to try another worker first, and short enough that checkpoints keep coming. */
static const double SILENT_SECONDS = 2.5;
/* With nothing else to do, a job waits only this long for a worker to start, to be late, or to show life. */
static const double START_SECONDS = 0.02, LATE_SECONDS = 0.05, QUIET_SECONDS = 1;
static const double SECONDS_BETWEEN_FAILURE_LINES = 10;

typedef struct loan {
    struct loan *next;
    uint64_t number;
    double seconds;     /* that it should take */
    double interval;    /* between its worker's signs of life, if that is longer than usual */
    double heard_at;    /* at first, when it was lent */
    double started_at;  /* 0 while it is queued */
    bool is_open_ended; /* it prepares a trial, whose cost cannot be foreseen */
    size_t count;
    ek_unit units[];
} loan;

struct ek_shared_job {
    ek_shared_job *next;
    uint64_t number;
    ek_study *study;
    const char *id, *request;
    size_t request_size;
    loan *loans; /* the newest first */
    ek_pacing pacing;
    double quiet_until;
};

ek_shared_job *ek_loans_add_job(ek_loans *loans, ek_study *study, const char *id, const char *request) {
    ek_shared_job *job = malloc(sizeof *job);
    if (job == NULL) return NULL;
    *job = (ek_shared_job){
        .study = study, .id = id, .request = request, .request_size = strlen(request), .pacing.began = ek_now()};
    pthread_mutex_lock(&loans->lock);
    job->number = ++loans->last_job;
    job->next = loans->jobs;
    loans->jobs = job;
    pthread_mutex_unlock(&loans->lock);
    return job;
}

/* Gives the units from `first` on back to the study. */
static void end_loan(ek_loans *loans, ek_shared_job *job, loan **link, size_t first) {
    loan *ended = *link;
    *link = ended->next;
    for (size_t index = first; index < ended->count; index++) ek_study_give_back(job->study, &ended->units[index]);
    loans->figures.units_taken_back += ended->count - first;
    loans->figures.out--;
    loans->figures.queued -= ended->started_at == 0;
    free(ended);
    ek_scheduler_wake(loans->scheduler);
}

static void end_all_loans(ek_loans *loans, ek_shared_job *job) {
    while (job->loans != NULL) end_loan(loans, job, &job->loans, 0);
}

static void unlink_job(ek_loans *loans, const ek_shared_job *job) {
    ek_shared_job **link = &loans->jobs;
    while (*link != job) link = &(*link)->next;
    *link = job->next;
}

void ek_loans_remove_job(ek_loans *loans, ek_shared_job *job) {
    if (job == NULL) return;
    pthread_mutex_lock(&loans->lock);
    end_all_loans(loans, job);
    unlink_job(loans, job);
    pthread_mutex_unlock(&loans->lock);
    free(job);
}

/* Lending. */

/* A batch waits for every second thread, so a thread that ends one seldom finds the queue empty. */
static bool has_room(const ek_loans *loans, uint64_t threads) {
    return 2 * loans->figures.queued < threads && loans->figures.out < EK_MAX_LOANS;
}

double ek_loans_patience(ek_loans *loans, uint64_t threads) {
    static const double shortest = 0.02, without_jobs = 0.05, longest = 0.125;
    pthread_mutex_lock(&loans->lock);
    double patience = loans->jobs == NULL ? without_jobs : has_room(loans, threads) ? shortest : longest;
    for (const ek_shared_job *job = loans->jobs; job != NULL; job = job->next)
        if (job->loans != NULL) patience = fmin(patience, ek_pacing_batch_seconds(&job->pacing, 0, ek_now()) / 2);
    pthread_mutex_unlock(&loans->lock);
    return fmax(patience, shortest);
}

static bool lend_from(ek_loans *loans, ek_shared_job *job, uint64_t threads, ek_batch *batch) {
    double now = ek_now(), seconds = ek_pacing_batch_seconds(&job->pacing, threads, now);
    if (now < job->pacing.paused_until) return false;
    double planned = ek_pacing_fill(&job->pacing, job->study, seconds, batch);
    if (batch->count == 0) ek_pacing_preview(&job->pacing, job->study, threads, now, batch);
    loan *made = batch->count > 0 ? malloc(sizeof *made + batch->count * sizeof *made->units) : NULL;
    if (made == NULL) {
        for (size_t index = 0; index < batch->count; index++) ek_study_give_back(job->study, &batch->units[index]);
        return false;
    }
    *made = (loan){.next = job->loans,
                   .number = ++loans->figures.lent,
                   .seconds = planned,
                   .interval = seconds,
                   .heard_at = now,
                   .count = batch->count};
    for (size_t index = 0; index < batch->count; index++) {
        made->units[index] = batch->units[index];
        made->is_open_ended |= batch->units[index].kind == EK_UNIT_TRIAL || batch->units[index].count == 0;
    }
    job->loans = made;
    loans->figures.out++;
    loans->figures.queued++;
    return true;
}

static void move_to_back(ek_loans *loans, ek_shared_job *job) {
    unlink_job(loans, job);
    ek_shared_job **end = &loans->jobs;
    while (*end != NULL) end = &(*end)->next;
    *end = job;
    job->next = NULL;
}

bool ek_loans_lend(ek_loans *loans, uint64_t threads, ek_topic *topic, ek_batch *batch) {
    pthread_mutex_lock(&loans->lock);
    ek_shared_job *job = has_room(loans, threads) ? loans->jobs : NULL;
    while (job != NULL && !lend_from(loans, job, threads, batch)) job = job->next;
    if (job != NULL) {
        topic->job = job->number;
        topic->batch = job->loans->number;
        move_to_back(loans, job);
    }
    pthread_mutex_unlock(&loans->lock);
    return job != NULL;
}

/* Taking back. */

/* Starting a trial again would take as long as it has taken so far, so a live worker keeps it. */
static bool holds_up_job(const loan *out, double now) {
    if (out->started_at == 0) return now - out->heard_at > START_SECONDS;
    if (out->is_open_ended) return now - out->heard_at > QUIET_SECONDS + out->interval;
    return now - out->started_at > 2 * out->seconds + LATE_SECONDS;
}

/* Of the queued batches it takes only the newest, since the workers may be many, and about to take the others. */
static void review_job(ek_loans *loans, ek_shared_job *job, double now) {
    bool is_dry = job->loans != NULL && !ek_study_has_work(job->study, EK_TAKE_ANY), took_queued = false;
    for (loan **link = &job->loans; *link != NULL;) {
        const loan *out = *link;
        bool is_queued = out->started_at == 0;
        bool is_needed = is_dry && holds_up_job(out, now) && !(is_queued && took_queued);
        if (!is_needed && now - out->heard_at < SILENT_SECONDS + 2 * out->interval) {
            link = &(*link)->next;
            continue;
        }
        took_queued |= is_queued;
        /* Or the same units would be lent again before a thread here had come for them. */
        double pause = ek_pacing_batch_seconds(&job->pacing, 0, now);
        job->pacing.paused_until = fmax(job->pacing.paused_until, now + pause);
        end_loan(loans, job, link, 0);
    }
}

void ek_loans_review(ek_loans *loans) {
    pthread_mutex_lock(&loans->lock);
    for (ek_shared_job *job = loans->jobs; job != NULL; job = job->next) review_job(loans, job, ek_now());
    pthread_mutex_unlock(&loans->lock);
}

void ek_loans_take_back_all(ek_loans *loans) {
    pthread_mutex_lock(&loans->lock);
    for (ek_shared_job *job = loans->jobs; job != NULL; job = job->next) end_all_loans(loans, job);
    pthread_mutex_unlock(&loans->lock);
}

/* Hearing from workers. */

static ek_shared_job *find_job(const ek_loans *loans, const ek_topic *topic) {
    ek_shared_job *job = loans->jobs;
    while (job != NULL && job->number != topic->job) job = job->next;
    return job != NULL && !ek_study_ended(job->study) ? job : NULL;
}

static loan **find_loan(ek_shared_job *job, const ek_topic *topic) {
    if (job == NULL) return NULL;
    loan **link = &job->loans;
    while (*link != NULL && (*link)->number != topic->batch) link = &(*link)->next;
    return *link != NULL ? link : NULL;
}

ek_message_kind ek_loans_hear_of_work(ek_loans *loans, const ek_message *message) {
    pthread_mutex_lock(&loans->lock);
    ek_shared_job *job = find_job(loans, &message->topic);
    loan **link = find_loan(job, &message->topic);
    if (link != NULL) {
        loan *out = *link;
        out->heard_at = ek_now();
        if (message->kind == EK_SAY_STARTING) {
            loans->figures.queued -= out->started_at == 0;
            loans->figures.redelivered += out->started_at != 0;
            out->started_at = out->heard_at;
        }
    }
    pthread_mutex_unlock(&loans->lock);
    return job == NULL ? EK_SAY_JOB_OVER : link == NULL ? EK_SAY_WITHDRAWN : EK_SAY_WANTED;
}

void ek_loans_give_request(ek_loans *loans, ek_message *message, size_t room, ek_bytes *answer) {
    uint64_t offset = ek_unpack_unsigned(&message->body);
    pthread_mutex_lock(&loans->lock);
    const ek_shared_job *job = find_job(loans, &message->topic);
    ek_message_begin(answer, job != NULL ? EK_SAY_PIECE : EK_SAY_JOB_OVER, &message->topic);
    if (job != NULL && offset < job->request_size) {
        size_t left = job->request_size - (size_t)offset;
        ek_pack_unsigned(answer, job->request_size);
        ek_bytes_add(answer, job->request + offset, left < room ? left : room);
    }
    pthread_mutex_unlock(&loans->lock);
}

static void settle_here(ek_loans *loans, ek_shared_job *job, const ek_unit *unit, const char *failure) {
    double now = ek_now();
    ek_study_keep(job->study, unit);
    ek_pacing_note_failure(&job->pacing, now);
    loans->figures.units_failed++;
    if (now < job->quiet_until) return;
    job->quiet_until = now + SECONDS_BETWEEN_FAILURE_LINES;
    char cause[sizeof(ek_error){0}.detail];
    snprintf(cause, sizeof cause, "%s", failure);
    ek_soften_quotes(cause);
    ek_log_line(loans->log,
                "event=remote_unit_failed job=%s detail=\"The server does this unit itself. A worker says: %s\"",
                job->id, cause);
}

/* False if the result is malformed. */
static bool settle_unit(ek_loans *loans, ek_shared_job *job, const ek_unit *unit, const ek_outcome *outcome) {
    if (*outcome->failure != '\0') {
        settle_here(loans, job, unit, outcome->failure);
        return true;
    }
    ek_acceptance acceptance = ek_study_accept(job->study, unit, outcome->result, outcome->size);
    if (acceptance == EK_MALFORMED) settle_here(loans, job, unit, "(its result cannot be read)");
    if (acceptance == EK_ACCEPTED) {
        ek_pacing_note_success(&job->pacing, unit, outcome->seconds);
        loans->figures.units_done++;
        loans->figures.worker_seconds += outcome->seconds;
    }
    return acceptance != EK_MALFORMED;
}

bool ek_loans_settle(ek_loans *loans, ek_message *message) {
    bool is_sound = true;
    pthread_mutex_lock(&loans->lock);
    ek_shared_job *job = find_job(loans, &message->topic);
    loan **link = find_loan(job, &message->topic);
    if (link == NULL) {
        loans->figures.duplicates++;
    } else {
        size_t settled = 0;
        for (ek_outcome outcome; is_sound && message->body.left > 0;)
            is_sound = settled < (*link)->count && ek_outcome_unpack(&message->body, &outcome) &&
                       settle_unit(loans, job, &(*link)->units[settled++], &outcome);
        end_loan(loans, job, link, settled);
    }
    pthread_mutex_unlock(&loans->lock);
    return is_sound;
}

ek_loan_figures ek_loans_measure(ek_loans *loans) {
    pthread_mutex_lock(&loans->lock);
    ek_loan_figures figures = loans->figures;
    pthread_mutex_unlock(&loans->lock);
    return figures;
}
