/* What a server has lent, and its policy on lending more and taking back; no network. A loan is one batch of units.
 * JetStream moves a batch from a failed worker to a sound one. Taking back is for when there is no sound one, and for
 * when the server's own threads would otherwise wait. Any thread may call these. */
#ifndef EK_RUNTIME_CLUSTER_LOANS_H
#define EK_RUNTIME_CLUSTER_LOANS_H

#include <pthread.h>

#include "runtime/cluster/message.h"
#include "runtime/log.h"
#include "runtime/scheduler.h"

/* A study's books are lists, so more would cost the server more than the workers give. */
enum { EK_MAX_LOANS = 4096 };

typedef struct {
    uint64_t out, queued; /* batches now; the second are those that no worker has started */
    uint64_t lent, redelivered, duplicates;
    uint64_t units_done, units_taken_back, units_failed;
    double worker_seconds;
} ek_loan_figures;

typedef struct ek_shared_job ek_shared_job;

/* Fill in the first part, and zero the rest. */
typedef struct {
    pthread_mutex_t lock;
    ek_scheduler *scheduler;
    ek_log *log;

    ek_shared_job *jobs; /* the next to be served first */
    uint64_t last_job;
    ek_loan_figures figures;
} ek_loans;

/* Borrows its arguments until ek_loans_remove_job. NULL without memory, which that accepts. */
ek_shared_job *ek_loans_add_job(ek_loans *loans, ek_study *study, const char *id, const char *request);
void ek_loans_remove_job(ek_loans *loans, ek_shared_job *job);

/* How soon to look at the loans again, if no worker speaks before. A study cannot say when it has new units or has run
 * dry, and looking costs more than the messages do, so it is done often only while a wait would be felt. */
double ek_loans_patience(ek_loans *loans, uint64_t threads);

/* Makes a loan, unless enough are queued for this many remote threads. It sets the topic's job and batch. */
bool ek_loans_lend(ek_loans *loans, uint64_t threads, ek_topic *topic, ek_batch *batch);

/* Takes back what has been silent for too long, and what a job with nothing else to do would have to wait for. */
void ek_loans_review(ek_loans *loans);
void ek_loans_take_back_all(ek_loans *loans);

/* For EK_SAY_STARTING and EK_SAY_WORKING: gives the answer's kind. */
ek_message_kind ek_loans_hear_of_work(ek_loans *loans, const ek_message *message);

/* Begins the answer to EK_SAY_ASK, with a body of at most `room` bytes. */
void ek_loans_give_request(ek_loans *loans, ek_message *message, size_t room, ek_bytes *answer);

/* Folds EK_SAY_RESULTS, and takes back the units that it lacks. False if it is malformed. */
bool ek_loans_settle(ek_loans *loans, ek_message *message);

ek_loan_figures ek_loans_measure(ek_loans *loans);

#endif
