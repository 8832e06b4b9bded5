/* What servers and workers say to each other, and on which subjects. Every message has the same envelope, which ends in
 * a checksum, so a foreign or damaged one is known at once. The envelope and the hello must never change: they are how
 * two protocol versions find out that they differ. */
#ifndef EK_RUNTIME_CLUSTER_BROKER_MESSAGE_H
#define EK_RUNTIME_CLUSTER_BROKER_MESSAGE_H

#include "study/study.h"

enum { EK_SERVER_ID_LENGTH = 16, EK_MAX_BATCH_UNITS = 256, EK_ENVELOPE_BYTES = 128 /* at most */ };

#define EK_ALL_SERVERS "evenkeel.servers"
#define EK_ALL_WORKERS "evenkeel.workers"

typedef enum {
    EK_MESSAGE_HELLO,   /* to all of the other role, on connecting; the body is the release, and 1 for an answer */
    EK_MESSAGE_DROPPED, /* to all servers: a worker has found something else than a batch on the queue */
    EK_MESSAGE_BATCH,   /* on the work queue; the body is an ek_batch */
    /* From a worker to one server. */
    EK_MESSAGE_STARTING,  /* it has the batch, and asks whether that is still wanted */
    EK_MESSAGE_HEARTBEAT, /* the same, while the batch takes long */
    EK_MESSAGE_FETCH,     /* for the job's request, from the offset in the body */
    EK_MESSAGE_RESULTS,   /* the body is an ek_outcome for each of the batch's first units */
    /* The server's answers. */
    EK_MESSAGE_WANTED,
    EK_MESSAGE_WITHDRAWN, /* the job goes on without this batch */
    EK_MESSAGE_JOB_OVER,
    EK_MESSAGE_CHUNK, /* the body is the request's size, and then some of its bytes */
    EK_MESSAGE_COUNT
} ek_message_kind;

/* What a message is about. A server has a new id at each start, so nothing from before a restart can match. */
typedef struct {
    char server[EK_SERVER_ID_LENGTH + 1];
    uint64_t job, batch;
} ek_batch_id;

typedef struct {
    ek_message_kind kind;
    uint64_t protocol;
    ek_batch_id id;
    ek_reader body; /* points into the bytes that were read */
} ek_message;

typedef struct {
    char text[48];
} ek_name;

ek_name ek_server_subject(const char *server);

/* Each protocol version has a queue of its own, so no worker is ever handed another's work. */
ek_name ek_queue_subject(void);
ek_name ek_queue_stream(void);
uint64_t ek_protocol_version(void);

/* Empties `out`, and begins a message there. Append its body, and then seal it. `id` may be NULL. */
void ek_message_begin(ek_bytes *out, ek_message_kind kind, const ek_batch_id *id);
void ek_message_seal(ek_bytes *out);

/* Safe on any bytes. False unless they are a whole message of this protocol version, or any version's hello. */
bool ek_message_read(const void *data, size_t size, ek_message *message);

typedef struct {
    double seconds; /* how long the server means its batches to take */
    size_t count;
    ek_unit units[EK_MAX_BATCH_UNITS];
} ek_batch;

/* At most. */
size_t ek_packed_unit_size(const ek_unit *unit);

/* Unpacked descriptions point into the reader's bytes. */
void ek_batch_pack(const ek_batch *batch, ek_bytes *out);
bool ek_batch_unpack(ek_reader *reader, ek_batch *batch);

/* What became of one unit on a worker. */
typedef struct {
    double seconds;
    const char *failure; /* why the worker could not do it; "" if it did */
    const uint8_t *result;
    size_t size;
} ek_outcome;

void ek_outcome_pack(const ek_outcome *outcome, ek_bytes *out);
bool ek_outcome_unpack(ek_reader *reader, ek_outcome *outcome);

#endif
