#include "runtime/cluster/link.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "runtime/cluster/quotes.h"
#include "runtime/cluster/settings.h"

enum { PATIENCE_MILLISECONDS = 2000, RECONNECT_MILLISECONDS = 250, PING_MILLISECONDS = 5000, FLUSH_MILLISECONDS = 500 };
enum { MAX_WAITING_THREADS = 1 << 16, QUEUE_BYTES = 32 << 20, NANOSECONDS = 1000000000 };

/* A batch that is this old belongs to no server, or is so long that its worker no longer needs the queue's copy. */
static const int64_t QUEUE_SECONDS = 3600;
static const double RETRY_SECONDS = 0.5;

/* On a thread of libnats'. A broker that forbids a subject says so in no other way. */
static void on_broker_error(natsConnection *connection, natsSubscription *subscription, natsStatus status, void *log) {
    (void)connection;
    (void)subscription;
    ek_log_line(log, "event=broker_error detail=\"%s\"",
                status == NATS_NOT_PERMITTED
                    ? "The broker forbids a subject. Allow this user evenkeel.>, $JS.> and _INBOX.>."
                    : natsStatus_GetText(status));
}

bool ek_link_open(ek_link *link, ek_role role, const ek_nats_options *nats, ek_log *log, ek_error *error) {
    *link = (ek_link){.role = role, .log = log};
    ek_broker_address address;
    if (!ek_read_broker_address(nats->url, &link->arena, &address, error)) return false;
    link->address = address.shown;
    if (natsOptions_Create(&link->options) != NATS_OK) return ek_fail_memory(error);
    natsOptions *options = link->options;
    natsOptions_SetName(options, role == EK_AS_SERVER ? "evenkeel serve" : "evenkeel worker");
    natsOptions_SetTimeout(options, PATIENCE_MILLISECONDS);
    natsOptions_SetWriteDeadline(options, PATIENCE_MILLISECONDS);
    natsOptions_SetPingInterval(options, PING_MILLISECONDS);
    natsOptions_SetMaxReconnect(options, -1);
    natsOptions_SetReconnectWait(options, RECONNECT_MILLISECONDS);
    natsOptions_SetFailRequestsOnDisconnect(options, true);
    natsOptions_SetSendAsap(options, true); /* messages are few, and a worker waits on most of them */
    natsOptions_SetErrorHandler(options, on_broker_error, log);
    return ek_apply_nats_flags(nats, &address, options, error);
}

void ek_link_close(ek_link *link) {
    ek_link_disconnect(link);
    if (link->options != NULL) {
        natsOptions_Destroy(link->options);
        nats_CloseAndWait(PATIENCE_MILLISECONDS);
    }
    ek_arena_free(&link->arena);
}

static void note_trouble(ek_link *link, const char *trouble) {
    link->is_ready = false;
    if (strcmp(trouble, link->trouble) == 0) return;
    snprintf(link->trouble, sizeof link->trouble, "%s", trouble);
    ek_log_line(link->log, "event=broker_unavailable broker=%s detail=\"%s %s\"", link->address, link->trouble,
                link->role == EK_AS_SERVER ? "Local work goes on, and the server keeps trying."
                                           : "The worker keeps trying.");
}

/* libnats' own words, less the place in its source that they start with. */
static void note_library_trouble(ek_link *link, const char *lead) {
    const char *words = nats_GetLastError(NULL), *place_end = words != NULL ? strstr(words, "): ") : NULL;
    char trouble[sizeof link->trouble];
    snprintf(trouble, sizeof trouble, "%s: %s.", lead, place_end != NULL ? place_end + 3 : "no reason was given");
    ek_soften_quotes(trouble);
    note_trouble(link, trouble);
}

/* Only a TLS failure is given in the library's words. Others may quote the broker, which may quote the credentials. */
static void note_connect_failure(ek_link *link, natsStatus status) {
    switch (status) {
    case NATS_SSL_ERROR: note_library_trouble(link, "TLS with the NATS broker failed (see --nats-ca)"); break;
    case NATS_SECURE_CONNECTION_WANTED: note_trouble(link, "TLS was asked for, but the NATS broker has none."); break;
    case NATS_CONNECTION_AUTH_FAILED:
        note_trouble(link, "The NATS broker refused the credentials (see --nats, --nats-token and --nats-creds).");
        break;
    case NATS_NO_SERVER:
    case NATS_SYS_ERROR:
    case NATS_TIMEOUT:
        note_trouble(link, "The NATS broker is unreachable: check its address, and that it is running.");
        break;
    default:
        note_trouble(link, "The connection to the NATS broker failed as it began: check that this is its client port, "
                           "and that --nats-creds and --nats-cert are what it asks for.");
    }
}

void ek_link_note_failure(ek_link *link, natsStatus status) {
    link->retry_at = ek_now() + RETRY_SECONDS;
    if (natsConnection_Status(link->connection) != NATS_CONN_STATUS_CONNECTED)
        note_trouble(link, "The connection to the NATS broker was lost.");
    else if (status == NATS_NO_RESPONDERS)
        note_trouble(link, "The NATS broker has no JetStream: start it with -js.");
    else if (status == NATS_TIMEOUT)
        note_trouble(link, "The NATS broker does not answer.");
    else if (status == NATS_NOT_FOUND)
        note_trouble(link, "The work queue has gone from the NATS broker.");
    else
        note_library_trouble(link, "The NATS broker refused the work queue");
}

bool ek_link_connect(ek_link *link) {
    jsOptions options;
    jsOptions_Init(&options);
    options.Wait = PATIENCE_MILLISECONDS;
    natsStatus status = natsConnection_Connect(&link->connection, link->options);
    if (status == NATS_OK) status = natsConnection_JetStream(&link->jetstream, link->connection, &options);
    if (status == NATS_OK)
        status = natsConnection_SubscribeSync(&link->notices, link->connection,
                                              link->role == EK_AS_SERVER ? EK_ALL_SERVERS : EK_ALL_WORKERS);
    link->reconnects = 0;
    if (status == NATS_OK) return true;
    note_connect_failure(link, status);
    ek_link_disconnect(link);
    return false;
}

bool ek_link_is_lost(const ek_link *link) { return natsConnection_IsClosed(link->connection); }

/* libnats closes with a reset, which would discard what the broker has not read. */
void ek_link_hang_up(ek_link *link) {
    if (atomic_exchange(&link->is_ready, false)) natsConnection_FlushTimeout(link->connection, FLUSH_MILLISECONDS);
    natsConnection_Close(link->connection);
}

void ek_link_disconnect(ek_link *link) {
    ek_link_hang_up(link);
    natsSubscription_Destroy(link->notices);
    jsCtx_Destroy(link->jetstream);
    natsConnection_Destroy(link->connection);
    link->notices = NULL;
    link->jetstream = NULL;
    link->connection = NULL;
}

/* In memory, since a batch is only a loan: its server takes back whatever is lost. */
static natsStatus add_stream(ek_link *link) {
    ek_name stream = ek_queue_stream(), subject = ek_queue_subject();
    jsStreamConfig config;
    jsStreamConfig_Init(&config);
    config.Name = stream.text;
    config.Subjects = (const char *[]){subject.text};
    config.SubjectsLen = 1;
    config.Retention = js_WorkQueuePolicy;
    config.Storage = js_MemoryStorage;
    config.MaxBytes = QUEUE_BYTES;
    config.MaxAge = QUEUE_SECONDS * NANOSECONDS;
    jsErrCode code = 0;
    natsStatus status = js_AddStream(NULL, link->jetstream, &config, NULL, &code);
    return code == JSStreamNameExistErr ? NATS_OK : status; /* an operator may have changed it */
}

static natsStatus add_consumer(ek_link *link) {
    jsConsumerConfig config;
    jsConsumerConfig_Init(&config);
    config.Durable = EK_CONSUMER;
    config.AckPolicy = js_AckExplicit;
    config.AckWait = (int64_t)(EK_ACK_WAIT_SECONDS * NANOSECONDS);
    config.MaxDeliver = EK_MAX_DELIVERIES;
    config.MaxWaiting = config.MaxAckPending = MAX_WAITING_THREADS;
    return js_AddConsumer(NULL, link->jetstream, ek_queue_stream().text, &config, NULL, NULL);
}

natsStatus ek_link_survey(ek_link *link, jsConsumerInfo **info) {
    jsErrCode code = 0;
    natsStatus status = js_GetConsumerInfo(info, link->jetstream, ek_queue_stream().text, EK_CONSUMER, NULL, &code);
    return code == JSStreamNotFoundErr ? NATS_NOT_FOUND : status;
}

static natsStatus find_queue(ek_link *link) {
    jsConsumerInfo *info = NULL;
    natsStatus status = ek_link_survey(link, &info);
    jsConsumerInfo_Destroy(info);
    return status;
}

/* Several processes may do this at once, and JetStream takes the same settings twice. */
static natsStatus make_queue(ek_link *link) {
    natsStatus status = add_stream(link);
    return status == NATS_OK ? add_consumer(link) : status;
}

static void make_ready(ek_link *link) {
    natsStatus status = find_queue(link);
    if (status == NATS_NOT_FOUND) status = make_queue(link);
    if (status != NATS_OK) {
        ek_link_note_failure(link, status);
    } else if (!atomic_exchange(&link->is_ready, true)) {
        link->trouble[0] = '\0';
        ek_log_line(link->log, "event=broker_connected broker=%s engine=%" PRIu64, link->address, ek_engine_version());
        ek_link_say_hello(link, false);
    }
}

static uint64_t count_reconnects(const ek_link *link) {
    natsStatistics *statistics;
    uint64_t reconnects = link->reconnects;
    if (natsStatistics_Create(&statistics) != NATS_OK) return reconnects;
    if (natsConnection_GetStats(link->connection, statistics) == NATS_OK)
        natsStatistics_GetCounts(statistics, NULL, NULL, NULL, NULL, &reconnects);
    natsStatistics_Destroy(statistics);
    return reconnects;
}

bool ek_link_tend(ek_link *link) {
    uint64_t reconnects = count_reconnects(link);
    if (reconnects != link->reconnects || natsConnection_Status(link->connection) != NATS_CONN_STATUS_CONNECTED)
        note_trouble(link, "The connection to the NATS broker was lost.");
    else if (ek_now() >= link->retry_at && (atomic_exchange(&link->is_in_doubt, false) || !link->is_ready))
        make_ready(link);
    link->reconnects = reconnects;
    return link->is_ready;
}

size_t ek_link_room(const ek_link *link) {
    int64_t payload = natsConnection_GetMaxPayload(link->connection);
    return payload > EK_ENVELOPE_BYTES ? (size_t)payload - EK_ENVELOPE_BYTES : 0;
}

void ek_link_send(const ek_link *link, const char *subject, ek_bytes *message) {
    ek_message_seal(message);
    if (!message->failed) natsConnection_Publish(link->connection, subject, message->data, (int)message->size);
}

bool ek_read_nats_message(const natsMsg *received, ek_message *message) {
    return ek_message_read(natsMsg_GetData(received), (size_t)natsMsg_GetDataLength(received), message);
}

bool ek_link_ask(const ek_link *link, const ek_topic *topic, ek_bytes *message, double seconds, natsMsg **reply,
                 ek_message *answer) {
    *reply = NULL;
    *answer = (ek_message){.kind = EK_SAY_JOB_OVER};
    ek_message_seal(message);
    if (message->failed) return false;
    natsStatus status = natsConnection_Request(reply, link->connection, ek_server_subject(topic->server).text,
                                               message->data, (int)message->size, (int64_t)(seconds * 1000));
    return status == NATS_NO_RESPONDERS || (status == NATS_OK && ek_read_nats_message(*reply, answer));
}
