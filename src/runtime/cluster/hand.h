/* A worker's threads. Each hand pulls one batch at a time from the queue, computes it, sends the results to its server,
 * and only then acknowledges it, so JetStream delivers again whatever a dying worker held. */
#ifndef EK_RUNTIME_CLUSTER_HAND_H
#define EK_RUNTIME_CLUSTER_HAND_H

#include "runtime/cluster/shelf.h"

/* What a worker's hands share. */
typedef struct {
    ek_link link;
    ek_shelf shelf;
    atomic_bool is_stopping;
    atomic_uint busy_hands;
    atomic_uint_fast64_t units, dropped;
} ek_crew;

/* Fill in the first part, and zero the rest. */
typedef struct {
    ek_crew *crew;
    pthread_mutex_t lock; /* for the next part, which ek_mind_hands shares */

    natsMsg *held; /* the batch that it is computing, or NULL */
    ek_topic topic;
    double minded_at, asked_at, batch_seconds;

    pthread_t thread;
    ek_bytes outgoing, result;
    double quiet_until;
} ek_hand;

/* A thread's function. It runs until the crew is stopping; closing the connection then cuts short its wait for work. */
void *ek_hand_run(void *hand);

/* From another thread, several times a second. It tells JetStream and the server that a long batch is still at work,
 * and stops that work if its job is over. */
void ek_mind_hands(ek_hand *hands, unsigned count);

/* Counts a message that is not what its subject is for, and tells the servers, whose metrics show it. */
void ek_crew_note_dropped(ek_crew *crew);

#endif
