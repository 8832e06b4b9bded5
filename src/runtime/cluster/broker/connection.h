/* A process's connection to the broker, and the work queue there. libnats reconnects by itself; this adds what it
 * leaves out: saying why the broker cannot be used, and making the queue again, since that lives in the broker's
 * memory. One thread owns the struct. Others may use the functions marked "shared" while it is connected. */
#ifndef EK_RUNTIME_CLUSTER_BROKER_CONNECTION_H
#define EK_RUNTIME_CLUSTER_BROKER_CONNECTION_H

#include <nats/nats.h>

#include "runtime/cluster/broker/message.h"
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
    natsSubscription *broadcasts; /* what is said to all of this role */
    atomic_bool is_ready;         /* connected, and the queue is there */
    atomic_bool is_in_doubt;      /* any thread sets it when the queue seems to have gone */
    uint64_t reconnects;
    double retry_at;
    char problem[400]; /* the last one logged, so that retrying does not fill the log */
} ek_broker;

/* Checks the flags, and touches no network. Close it even after a failure. A process has one. */
bool ek_broker_open(ek_broker *broker, ek_role role, const ek_nats_options *nats, ek_log *log, ek_error *error);
void ek_broker_close(ek_broker *broker);

/* Tries once, for a few seconds at most, and logs a failure. */
bool ek_broker_connect(ek_broker *broker);

/* Whether libnats has given up, as it does on credentials that no longer work. Disconnect, and connect again. */
bool ek_broker_is_lost(const ek_broker *broker);

/* Shutting down ends every wait on the connection. Disconnecting also frees it, once no other thread uses it. */
void ek_broker_shut_down(ek_broker *broker);
void ek_broker_disconnect(ek_broker *broker);

/* Call it often. It gives `is_ready`, which is false at least once after each break, however short. */
bool ek_broker_maintain(ek_broker *broker);

/* What JetStream knows of the queue and its takers. The caller destroys `*info`. */
natsStatus ek_broker_queue_info(ek_broker *broker, jsConsumerInfo **info);

/* Logs that a JetStream call has failed, and clears `is_ready`. */
void ek_broker_note_failure(ek_broker *broker, natsStatus status);

/* Tells the other role which protocol version this is. An answer gets no answer. */
void ek_broker_send_hello(ek_broker *broker, bool is_answer);

/* Shared. The bytes that the broker allows a message's body. */
size_t ek_broker_max_body(const ek_broker *broker);

/* Shared. Seals the message and sends it, once: whatever needs it to arrive has a way to do without. */
void ek_broker_publish(const ek_broker *broker, const char *subject, ek_bytes *message);

/* Shared. Seals the message, and waits for the server in `id` to answer. One that is no longer there counts as
 * EK_MESSAGE_JOB_OVER. False if nothing sound came in time. `answer` points into `*reply`, which the caller destroys.
 */
bool ek_broker_request(const ek_broker *broker, const ek_batch_id *id, ek_bytes *message, double seconds,
                       natsMsg **reply, ek_message *answer);

bool ek_read_nats_message(const natsMsg *received, ek_message *message);

#endif
