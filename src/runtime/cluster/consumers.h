/* A worker's threads. Each pulls one batch at a time from the queue, computes it, sends the results to its server, and
 * only then acknowledges it, so JetStream delivers again whatever a dying worker held. */
#ifndef EK_RUNTIME_CLUSTER_CONSUMERS_H
#define EK_RUNTIME_CLUSTER_CONSUMERS_H

#include "runtime/cluster/study_cache.h"

/* Fill in the first part, and zero the rest. One thread calls the functions below. */
typedef struct {
    ek_broker *broker;
    ek_study_cache *cache;

    struct ek_consumer *members;
    unsigned count;
    atomic_bool is_stopping;
    atomic_uint busy_count;
    atomic_uint_fast64_t units, dropped;
} ek_consumers;

/* While the broker is connected. Stop them after a failure too. */
bool ek_consumers_start(ek_consumers *group, unsigned count, ek_error *error);

/* Busy ones first return what they hold, so that no job waits for a worker that has left. It shuts the connection. */
void ek_consumers_stop(ek_consumers *group);

/* Several times a second: tells JetStream and the server that each long batch is still at work, and stops that work if
 * its job is over. */
void ek_consumers_heartbeat(ek_consumers *group);

/* Counts a message that is not what its subject is for, and tells the servers, whose metrics show it. */
void ek_consumers_note_dropped(ek_consumers *group);

#endif
