/* A process's connection to the broker, and the work queue there. libnats reconnects by itself; this adds what it
 * leaves out: saying why the broker cannot be used, and making the queue again, since that lives in the broker's
 * memory. One thread owns the link. Others may use the functions marked "shared" while it is connected. */
#ifndef EK_RUNTIME_CLUSTER_LINK_H
#define EK_RUNTIME_CLUSTER_LINK_H

#include <nats/nats.h>

#include "runtime/cluster/message.h"
#include "runtime/cluster/options.h"
#include "runtime/log.h"

#define EK_CONSUMER "workers"

/* JetStream hands a batch to another worker after this long without a sign of life, up to this many times in all. */
#define EK_ACK_WAIT_SECONDS 1.5
enum { EK_MAX_DELIVERIES = 3 };

typedef enum { EK_AS_SERVER, EK_AS_WORKER } ek_role;

typedef struct {
    ek_role role;
    ek_log *log;
    ek_arena arena;
    const char *address; /* without credentials */
    natsOptions *options;
    natsConnection *connection; /* NULL, as the next two are, until connected */
    jsCtx *jetstream;
    natsSubscription *notices; /* what is said to all of this role */
    atomic_bool is_ready;      /* connected, and the queue is there */
    atomic_bool is_in_doubt;   /* any thread sets it when the queue seems to have gone */
    uint64_t reconnects;
    double retry_at;
    char trouble[400]; /* the last one logged, so that retrying does not fill the log */
} ek_link;

/* Checks the flags, and touches no network. Close the link even after a failure. A process has one link. */
bool ek_link_open(ek_link *link, ek_role role, const ek_nats_options *nats, ek_log *log, ek_error *error);
void ek_link_close(ek_link *link);

/* Tries once, for a few seconds at most, and logs a failure. */
bool ek_link_connect(ek_link *link);

/* Whether libnats has given up, as it does on credentials that no longer work. Disconnect, and connect again. */
bool ek_link_is_lost(const ek_link *link);

/* Hanging up ends every wait on the connection. Disconnecting also frees it, once no other thread uses it. */
void ek_link_hang_up(ek_link *link);
void ek_link_disconnect(ek_link *link);

/* Call it often. It gives `is_ready`, which is false at least once after each break, however short. */
bool ek_link_tend(ek_link *link);

/* What JetStream knows of the queue and its takers. The caller destroys `*info`. */
natsStatus ek_link_survey(ek_link *link, jsConsumerInfo **info);

/* Logs that a JetStream call has failed, and makes the link unready. */
void ek_link_note_failure(ek_link *link, natsStatus status);

/* Tells the other role which engine version this is. An answer gets no answer. */
void ek_link_say_hello(ek_link *link, bool is_answer);

typedef struct {
    unsigned hellos, mismatches; /* of this engine version, and of another */
    unsigned others;
} ek_notices;

/* Reads what has been said to all of this role. A hello of another engine version is logged and answered, so that both
 * sides can say why they do not work together. */
ek_notices ek_link_hear_notices(ek_link *link);

/* Shared. The bytes that the broker allows a message's body. */
size_t ek_link_room(const ek_link *link);

/* Shared. Seals the message and sends it, once: whatever needs it to arrive has a way to do without. */
void ek_link_send(const ek_link *link, const char *subject, ek_bytes *message);

/* Shared. Seals the message, and waits for the server in `topic` to answer. One that is no longer there counts as
 * EK_SAY_JOB_OVER. False if nothing sound came in time. `answer` points into `*reply`, which the caller destroys. */
bool ek_link_ask(const ek_link *link, const ek_topic *topic, ek_bytes *message, double seconds, natsMsg **reply,
                 ek_message *answer);

bool ek_read_nats_message(const natsMsg *received, ek_message *message);

#endif
