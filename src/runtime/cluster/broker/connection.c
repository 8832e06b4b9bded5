#include "runtime/cluster/broker/connection.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/version.h"
#include "runtime/cluster/broker/settings.h"
#include "runtime/cluster/broker/tls_timeout.h"

enum { TIMEOUT_MILLISECONDS = 2000, RECONNECT_MILLISECONDS = 250, PING_MILLISECONDS = 5000, FLUSH_MILLISECONDS = 500 };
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

bool ek_broker_open(ek_broker *broker, ek_role role, const ek_nats_options *nats, ek_log *log, ek_error *error) {
    *broker = (ek_broker){.role = role, .log = log};
    ek_broker_address address;
    if (!ek_read_broker_address(nats->url, &broker->arena, &address, error)) return false;
    broker->address = address.shown;
    if (natsOptions_Create(&broker->options) != NATS_OK) return ek_fail_memory(error);
    natsOptions *options = broker->options;
    natsOptions_SetName(options, role == EK_AS_SERVER ? "evenkeel serve" : "evenkeel worker");
    natsOptions_SetTimeout(options, TIMEOUT_MILLISECONDS);
    natsOptions_SetWriteDeadline(options, TIMEOUT_MILLISECONDS);
    natsOptions_SetPingInterval(options, PING_MILLISECONDS);
    natsOptions_SetMaxReconnect(options, -1);
    natsOptions_SetReconnectWait(options, RECONNECT_MILLISECONDS);
    natsOptions_SetFailRequestsOnDisconnect(options, true);
    natsOptions_SetSendAsap(options, true); /* messages are few, and a worker waits on most of them */
    natsOptions_SetErrorHandler(options, on_broker_error, log);
    return ek_limit_tls_handshakes(TIMEOUT_MILLISECONDS, error) && ek_apply_nats_flags(nats, &address, options, error);
}

void ek_broker_close(ek_broker *broker) {
    ek_broker_disconnect(broker);
    if (broker->options != NULL) {
        natsOptions_Destroy(broker->options);
        nats_CloseAndWait(TIMEOUT_MILLISECONDS);
    }
    ek_arena_free(&broker->arena);
}

static void log_problem(ek_broker *broker, const char *problem) {
    broker->is_ready = false;
    if (strcmp(problem, broker->problem) == 0) return;
    snprintf(broker->problem, sizeof broker->problem, "%s", problem);
    ek_log_line(
        broker->log, "event=broker_unavailable broker=%s detail=\"%s %s\"", broker->address, ek_log_value(problem).text,
        broker->role == EK_AS_SERVER ? "Local work goes on, and the server keeps trying." : "The worker keeps trying.");
}

/* libnats' own words, less the place in its source that they start with. */
static void log_library_problem(ek_broker *broker, const char *lead) {
    const char *words = nats_GetLastError(NULL), *place_end = words != NULL ? strstr(words, "): ") : NULL;
    char problem[sizeof broker->problem];
    snprintf(problem, sizeof problem, "%s: %s.", lead, place_end != NULL ? place_end + 3 : "no reason was given");
    log_problem(broker, problem);
}

/* Only a TLS failure is given in the library's words. Others may quote the broker, which may quote the credentials. */
static void note_connect_failure(ek_broker *broker, natsStatus status) {
    switch (status) {
    case NATS_SSL_ERROR:
        if (ek_tls_handshake_timed_out())
            log_problem(broker, "The NATS broker stalled in the TLS handshake.");
        else
            log_library_problem(broker, "TLS with the NATS broker failed (see --nats-ca)");
        break;
    case NATS_SECURE_CONNECTION_WANTED: log_problem(broker, "TLS was asked for, but the NATS broker has none."); break;
    case NATS_CONNECTION_AUTH_FAILED:
        log_problem(broker, "The NATS broker refused the credentials (see --nats, --nats-token and --nats-creds).");
        break;
    case NATS_NO_SERVER:
    case NATS_SYS_ERROR:
    case NATS_TIMEOUT:
        log_problem(broker, "The NATS broker is unreachable: check its address, and that it is running.");
        break;
    default:
        log_problem(broker, "The connection to the NATS broker failed as it began: check that this is its client port, "
                            "and that --nats-creds and --nats-cert are what it asks for.");
    }
}

void ek_broker_note_failure(ek_broker *broker, natsStatus status) {
    broker->retry_at = ek_now() + RETRY_SECONDS;
    if (natsConnection_Status(broker->connection) != NATS_CONN_STATUS_CONNECTED)
        log_problem(broker, "The connection to the NATS broker was lost.");
    else if (status == NATS_NO_RESPONDERS)
        log_problem(broker, "The NATS broker has no JetStream: start it with -js.");
    else if (status == NATS_TIMEOUT)
        log_problem(broker, "The NATS broker does not answer.");
    else if (status == NATS_NOT_FOUND)
        log_problem(broker, "The work queue has gone from the NATS broker.");
    else
        log_library_problem(broker, "The NATS broker refused the work queue");
}

bool ek_broker_connect(ek_broker *broker) {
    jsOptions options;
    jsOptions_Init(&options);
    options.Wait = TIMEOUT_MILLISECONDS;
    natsStatus status = natsConnection_Connect(&broker->connection, broker->options);
    if (status == NATS_OK) status = natsConnection_JetStream(&broker->jetstream, broker->connection, &options);
    if (status == NATS_OK)
        status = natsConnection_SubscribeSync(&broker->broadcasts, broker->connection,
                                              broker->role == EK_AS_SERVER ? EK_ALL_SERVERS : EK_ALL_WORKERS);
    broker->reconnects = 0;
    if (status == NATS_OK) return true;
    note_connect_failure(broker, status);
    ek_broker_disconnect(broker);
    return false;
}

bool ek_broker_is_lost(const ek_broker *broker) { return natsConnection_IsClosed(broker->connection); }

/* libnats closes with a reset, which would discard what the broker has not read. */
void ek_broker_shut_down(ek_broker *broker) {
    if (atomic_exchange(&broker->is_ready, false)) natsConnection_FlushTimeout(broker->connection, FLUSH_MILLISECONDS);
    natsConnection_Close(broker->connection);
}

void ek_broker_disconnect(ek_broker *broker) {
    ek_broker_shut_down(broker);
    natsSubscription_Destroy(broker->broadcasts);
    jsCtx_Destroy(broker->jetstream);
    natsConnection_Destroy(broker->connection);
    broker->broadcasts = NULL;
    broker->jetstream = NULL;
    broker->connection = NULL;
}

/* In memory, since a server revokes the lease of any batch that is lost. */
static natsStatus add_stream(ek_broker *broker) {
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
    natsStatus status = js_AddStream(NULL, broker->jetstream, &config, NULL, &code);
    return code == JSStreamNameExistErr ? NATS_OK : status; /* an operator may have changed it */
}

static natsStatus add_consumer(ek_broker *broker) {
    jsConsumerConfig config;
    jsConsumerConfig_Init(&config);
    config.Durable = EK_CONSUMER;
    config.AckPolicy = js_AckExplicit;
    config.AckWait = (int64_t)(EK_ACK_WAIT_SECONDS * NANOSECONDS);
    config.MaxDeliver = EK_MAX_DELIVERIES;
    config.MaxWaiting = config.MaxAckPending = MAX_WAITING_THREADS;
    return js_AddConsumer(NULL, broker->jetstream, ek_queue_stream().text, &config, NULL, NULL);
}

natsStatus ek_broker_queue_info(ek_broker *broker, jsConsumerInfo **info) {
    jsErrCode code = 0;
    natsStatus status = js_GetConsumerInfo(info, broker->jetstream, ek_queue_stream().text, EK_CONSUMER, NULL, &code);
    return code == JSStreamNotFoundErr ? NATS_NOT_FOUND : status;
}

static natsStatus find_queue(ek_broker *broker) {
    jsConsumerInfo *info = NULL;
    natsStatus status = ek_broker_queue_info(broker, &info);
    jsConsumerInfo_Destroy(info);
    return status;
}

/* Several processes may do this at once, and JetStream takes the same settings twice. */
static natsStatus make_queue(ek_broker *broker) {
    natsStatus status = add_stream(broker);
    return status == NATS_OK ? add_consumer(broker) : status;
}

void ek_broker_send_hello(ek_broker *broker, bool is_answer) {
    ek_bytes hello = {0};
    ek_message_begin(&hello, EK_MESSAGE_HELLO, NULL);
    ek_pack_text(&hello, EK_VERSION);
    ek_pack_unsigned(&hello, is_answer);
    ek_broker_publish(broker, broker->role == EK_AS_SERVER ? EK_ALL_WORKERS : EK_ALL_SERVERS, &hello);
    ek_bytes_free(&hello);
}

static void make_ready(ek_broker *broker) {
    natsStatus status = find_queue(broker);
    if (status == NATS_NOT_FOUND) status = make_queue(broker);
    if (status != NATS_OK) {
        ek_broker_note_failure(broker, status);
    } else if (!atomic_exchange(&broker->is_ready, true)) {
        broker->problem[0] = '\0';
        ek_log_line(broker->log, "event=broker_connected broker=%s engine=%d protocol=%" PRIu64, broker->address,
                    EK_ENGINE_VERSION, ek_protocol_version());
        ek_broker_send_hello(broker, false);
    }
}

static uint64_t count_reconnects(const ek_broker *broker) {
    natsStatistics *statistics;
    uint64_t reconnects = broker->reconnects;
    if (natsStatistics_Create(&statistics) != NATS_OK) return reconnects;
    if (natsConnection_GetStats(broker->connection, statistics) == NATS_OK)
        natsStatistics_GetCounts(statistics, NULL, NULL, NULL, NULL, &reconnects);
    natsStatistics_Destroy(statistics);
    return reconnects;
}

bool ek_broker_maintain(ek_broker *broker) {
    uint64_t reconnects = count_reconnects(broker);
    if (reconnects != broker->reconnects || natsConnection_Status(broker->connection) != NATS_CONN_STATUS_CONNECTED)
        log_problem(broker, "The connection to the NATS broker was lost.");
    else if (ek_now() >= broker->retry_at && (atomic_exchange(&broker->is_in_doubt, false) || !broker->is_ready))
        make_ready(broker);
    broker->reconnects = reconnects;
    return broker->is_ready;
}

size_t ek_broker_max_body(const ek_broker *broker) {
    int64_t payload = natsConnection_GetMaxPayload(broker->connection);
    return payload > EK_ENVELOPE_BYTES ? (size_t)payload - EK_ENVELOPE_BYTES : 0;
}

void ek_broker_publish(const ek_broker *broker, const char *subject, ek_bytes *message) {
    ek_message_seal(message);
    if (!message->failed) natsConnection_Publish(broker->connection, subject, message->data, (int)message->size);
}

bool ek_read_nats_message(const natsMsg *received, ek_message *message) {
    return ek_message_read(natsMsg_GetData(received), (size_t)natsMsg_GetDataLength(received), message);
}

bool ek_broker_request(const ek_broker *broker, const ek_batch_id *id, ek_bytes *message, double seconds,
                       natsMsg **reply, ek_message *answer) {
    *reply = NULL;
    *answer = (ek_message){.kind = EK_MESSAGE_JOB_OVER};
    ek_message_seal(message);
    if (message->failed) return false;
    natsStatus status = natsConnection_Request(reply, broker->connection, ek_server_subject(id->server).text,
                                               message->data, (int)message->size, (int64_t)(seconds * 1000));
    return status == NATS_NO_RESPONDERS || (status == NATS_OK && ek_read_nats_message(*reply, answer));
}
