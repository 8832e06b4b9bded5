/* The batches of units that a server has leased to workers, and its policy on granting and revoking; no network.
 * JetStream moves a batch from a failed worker to a sound one. Revoking is for when there is no sound one, and for when
 * the server's own threads would otherwise wait. Any thread may call these. */
#ifndef EK_RUNTIME_CLUSTER_LEASES_H
#define EK_RUNTIME_CLUSTER_LEASES_H

#include <pthread.h>

#include "runtime/cluster/broker/message.h"
#include "runtime/log.h"
#include "runtime/scheduler.h"

/* A study keeps its leased units in lists, so more would cost the server more than the workers give. */
enum { EK_MAX_LEASES = 4096 };

typedef struct {
    uint64_t out, queued; /* batches now; the second are those that no worker has started */
    uint64_t granted, redelivered, duplicates;
    uint64_t units_done, units_taken_back, units_failed;
    double worker_seconds;
} ek_lease_figures;

typedef struct ek_shared_job ek_shared_job;

/* Fill in the first part, and zero the rest. */
typedef struct {
    pthread_mutex_t lock;
    ek_scheduler *scheduler;
    ek_log *log;

    ek_shared_job *jobs; /* the next to be served first */
    uint64_t last_job;
    ek_lease_figures figures;
} ek_leases;

/* Borrows its arguments until ek_leases_remove_job. NULL without memory, which that accepts. */
ek_shared_job *ek_leases_add_job(ek_leases *leases, ek_study *study, const char *id, const char *request);
void ek_leases_remove_job(ek_leases *leases, ek_shared_job *job);

/* How soon to look at the leases again, if no worker speaks before. A study cannot say when it has new units or has run
 * dry, and looking costs more than the messages do, so it is done often only while a wait would be felt. */
double ek_leases_poll_seconds(ek_leases *leases, uint64_t threads);

/* Grants a lease, unless enough are queued for this many remote threads. It sets `id->job` and `id->batch`, and begins
 * the batch's message, with a body of at most `room` bytes. */
bool ek_leases_grant(ek_leases *leases, uint64_t threads, size_t room, ek_batch_id *id, ek_bytes *message);

/* Revokes what has been silent for too long, and what a job with nothing else to do would have to wait for. */
void ek_leases_expire(ek_leases *leases);
void ek_leases_revoke_all(ek_leases *leases);

/* For EK_MESSAGE_STARTING and EK_MESSAGE_HEARTBEAT: gives the answer's kind. */
ek_message_kind ek_leases_renew(ek_leases *leases, const ek_message *message);

/* Begins the answer to EK_MESSAGE_FETCH, with a body of at most `room` bytes. */
void ek_leases_read_request(ek_leases *leases, ek_message *message, size_t room, ek_bytes *answer);

/* Folds EK_MESSAGE_RESULTS, and takes back the units that it lacks. False if it is malformed. */
bool ek_leases_accept_results(ek_leases *leases, ek_message *message);

ek_lease_figures ek_leases_measure(ek_leases *leases);

#endif
