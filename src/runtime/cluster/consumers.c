#include "runtime/cluster/consumers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text/text.h"

enum { PULL_MILLISECONDS = 2000, POLL_MICROSECONDS = 25000, POLLS_AFTER_FAILURE = 8, STOP_POLL_MICROSECONDS = 1000 };
static const double ANSWER_SECONDS = 1, HEARTBEAT_SECONDS = EK_ACK_WAIT_SECONDS / 4, SECONDS_BETWEEN_FAILURE_LINES = 10;
/* Rows differ in cost, so a batch that takes this many times its plan leaves its other units to other threads. */
static const double MAX_OVERRUN = 4;

typedef struct ek_consumer {
    ek_consumers *group;
    pthread_t thread;
    ek_bytes outgoing, result;
    double quiet_until;

    pthread_mutex_t lock; /* for the rest, which the heartbeat shares */
    natsMsg *held;        /* the batch that it is computing, or NULL */
    ek_batch_id id;
    double extended_at, asked_at, batch_seconds;
} consumer;

void ek_consumers_note_dropped(ek_consumers *group) {
    uint64_t count = ++group->dropped;
    if ((count & (count - 1)) == 0) /* a flood should not fill the log */
        ek_log_line(group->broker->log,
                    "event=message_dropped count=%" PRIu64 " detail=\"It is malformed or foreign.\"", count);
    ek_bytes notice = {0};
    ek_message_begin(&notice, EK_MESSAGE_DROPPED, NULL);
    ek_broker_publish(group->broker, EK_ALL_SERVERS, &notice);
    ek_bytes_free(&notice);
}

/* False if the server does not answer. It will have revoked the lease by the time that it wakes. */
static bool ask_server(ek_consumers *group, ek_message_kind query, const ek_batch_id *id, bool *is_wanted) {
    ek_bytes message = {0};
    ek_message_begin(&message, query, id);
    natsMsg *reply;
    ek_message answer;
    double timeout = query == EK_MESSAGE_STARTING ? ANSWER_SECONDS : HEARTBEAT_SECONDS;
    bool is_answered = ek_broker_request(group->broker, id, &message, timeout, &reply, &answer);
    natsMsg_Destroy(reply);
    ek_bytes_free(&message);
    if (is_answered && answer.kind == EK_MESSAGE_JOB_OVER) ek_study_cache_cancel(group->cache, id);
    *is_wanted = is_answered && answer.kind == EK_MESSAGE_WANTED;
    return is_answered;
}

/* Tells JetStream that the batch is at work, and gives true if the server is due to hear so too. A large cluster's
 * batches are long in order to spare the server, so it hears no more often than they should end. */
static bool extend_batch(consumer *self, ek_batch_id *id) {
    pthread_mutex_lock(&self->lock);
    double now = ek_now();
    bool is_due = self->held != NULL && now - self->extended_at >= HEARTBEAT_SECONDS;
    bool should_ask = is_due && now - self->asked_at >= self->batch_seconds;
    if (is_due) {
        self->extended_at = now;
        natsMsg_InProgress(self->held, NULL);
    }
    if (should_ask) self->asked_at = now;
    *id = self->id;
    pthread_mutex_unlock(&self->lock);
    return should_ask;
}

/* A frozen server is asked once a round, or waiting for it would let the other batches' time run out. */
void ek_consumers_heartbeat(ek_consumers *group) {
    ek_batch_id id, unanswered = {0};
    for (consumer *member = group->members; member < group->members + group->count; member++) {
        bool is_wanted;
        if (!extend_batch(member, &id) || strcmp(id.server, unanswered.server) == 0) continue;
        if (!ask_server(group, EK_MESSAGE_HEARTBEAT, &id, &is_wanted)) unanswered = id;
    }
}

static void hold(consumer *self, natsMsg *received, const ek_batch_id *id, const ek_batch *batch) {
    pthread_mutex_lock(&self->lock);
    self->held = received;
    self->id = *id;
    self->batch_seconds = batch->seconds;
    self->extended_at = self->asked_at = ek_now();
    pthread_mutex_unlock(&self->lock);
}

/* Appends the unit's outcome to the results, unless it is left for another batch. */
static bool compute_unit(consumer *self, ek_study *study, const ek_unit *unit, bool *is_left, ek_error *error) {
    double began = ek_now();
    self->result.size = 0;
    self->result.failed = false;
    if (!ek_study_compute(study, unit, &self->result, error)) return false;
    ek_outcome outcome = {ek_now() - began, "", self->result.data, self->result.size};
    size_t room = ek_broker_max_body(self->group->broker);
    if (outcome.size + EK_ENVELOPE_BYTES > room) {
        ek_fail(error, EK_TOO_LARGE, NULL, "Its result of %s bytes is past the broker's max_payload.",
                ek_grouped(outcome.size).text);
        outcome = (ek_outcome){.failure = error->detail};
    }
    *is_left = outcome.size > 0 && self->outgoing.size + outcome.size > room;
    if (!*is_left) ek_outcome_pack(&outcome, &self->outgoing);
    self->group->units += !*is_left;
    return true;
}

/* False if the first unit fails. A later one that fails is left, and so comes first in some other batch. */
static bool compute_units(consumer *self, ek_study *study, const ek_batch *batch, ek_error *error) {
    double stop_at = ek_now() + MAX_OVERRUN * batch->seconds;
    size_t enough = ek_broker_max_body(self->group->broker) / 2;
    bool is_left = false;
    for (size_t index = 0; index < batch->count && !is_left; index++) {
        if (!compute_unit(self, study, &batch->units[index], &is_left, error)) return index > 0;
        is_left |= ek_now() > stop_at || self->outgoing.size > enough;
    }
    return true;
}

static bool compute_batch(consumer *self, const ek_batch_id *id, const ek_batch *batch, ek_error *error) {
    ek_consumers *group = self->group;
    ek_cached_job *job = ek_study_cache_acquire(group->cache, id);
    if (job == NULL) return ek_fail_memory(error);
    if (group->is_stopping) ek_study_cache_cancel(group->cache, id); /* it may have missed the cancelling of them all */
    ek_study *study = ek_study_cache_load(group->cache, job, error);
    bool is_computed = study != NULL && compute_units(self, study, batch, error);
    ek_study_cache_release(group->cache, job);
    return is_computed;
}

static bool is_last_delivery(natsMsg *received) {
    jsMsgMetaData *facts = NULL;
    bool is_last = natsMsg_GetMetaData(&facts, received) != NATS_OK || facts->NumDelivered >= EK_MAX_DELIVERIES;
    jsMsgMetaData_Destroy(facts);
    return is_last;
}

static void send_results(consumer *self, natsMsg *received) {
    ek_broker_publish(self->group->broker, ek_server_subject(self->id.server).text, &self->outgoing);
    natsMsg_Ack(received, NULL);
}

static void back_off(const ek_consumers *group) {
    for (int polls = 0; polls < POLLS_AFTER_FAILURE && !group->is_stopping; polls++) usleep(POLL_MICROSECONDS);
}

/* The failure is this machine's, such as too little memory, so others get a try before the server hears of it. The
 * pause afterwards keeps a worker that fails fast from taking every batch. */
static void fail_batch(consumer *self, natsMsg *received, ek_error *error) {
    ek_consumers *group = self->group;
    if (is_last_delivery(received)) {
        ek_outcome_pack(&(ek_outcome){.failure = error->detail}, &self->outgoing);
        send_results(self, received);
    } else {
        natsMsg_Nak(received, NULL);
    }
    if (ek_now() >= self->quiet_until) {
        self->quiet_until = ek_now() + SECONDS_BETWEEN_FAILURE_LINES;
        ek_log_line(group->broker->log, "event=unit_failed server=%s detail=\"%s\"", self->id.server,
                    ek_log_value(error->detail).text);
    }
    if (error->code == EK_FULL) ek_study_cache_evict(group->cache, 0);
    back_off(group);
}

static void work_on(consumer *self, natsMsg *received, const ek_batch_id *id, const ek_batch *batch) {
    ek_error error;
    ek_message_begin(&self->outgoing, EK_MESSAGE_RESULTS, id);
    hold(self, received, id, batch);
    bool is_computed = compute_batch(self, id, batch, &error);
    hold(self, NULL, id, batch);
    if (is_computed || error.code == EK_CANCELLED)
        send_results(self, received); /* the server revokes at once the units that they lack */
    else
        fail_batch(self, received, &error);
}

static void handle(consumer *self, natsMsg *received) {
    ek_consumers *group = self->group;
    ek_message message;
    ek_batch batch;
    bool is_wanted;
    if (!ek_read_nats_message(received, &message) || message.kind != EK_MESSAGE_BATCH ||
        !ek_batch_unpack(&message.body, &batch)) {
        ek_consumers_note_dropped(group);
        natsMsg_Ack(received, NULL);
    } else if (group->is_stopping) {
        natsMsg_Nak(received, NULL);
    } else if (ask_server(group, EK_MESSAGE_STARTING, &message.id, &is_wanted) && is_wanted) {
        work_on(self, received, &message.id, &batch);
    } else {
        natsMsg_Ack(received, NULL);
    }
}

/* It binds to the consumer that the connection made. One that libnats made here would be deleted on leaving. */
static natsStatus subscribe(ek_broker *broker, natsSubscription **subscription) {
    ek_name stream = ek_queue_stream();
    jsSubOptions options;
    jsSubOptions_Init(&options);
    options.Stream = stream.text;
    options.Consumer = EK_CONSUMER;
    return js_PullSubscribe(subscription, broker->jetstream, ek_queue_subject().text, EK_CONSUMER, NULL, &options,
                            NULL);
}

static void pull(consumer *self, natsSubscription **subscription) {
    ek_consumers *group = self->group;
    natsMsgList pulled = {0};
    natsStatus status = *subscription == NULL ? subscribe(group->broker, subscription) : NATS_OK;
    if (status == NATS_OK) status = natsSubscription_Fetch(&pulled, *subscription, 1, PULL_MILLISECONDS, NULL);
    if (status == NATS_OK) {
        group->busy_count++;
        handle(self, pulled.Msgs[0]);
        group->busy_count--;
    } else if (status != NATS_TIMEOUT) {
        group->broker->is_in_doubt = true;
        back_off(group);
    }
    natsMsgList_Destroy(&pulled);
}

static void *run_consumer(void *context) {
    consumer *self = context;
    natsSubscription *subscription = NULL;
    while (!self->group->is_stopping) {
        if (self->group->broker->is_ready)
            pull(self, &subscription);
        else
            usleep(POLL_MICROSECONDS);
    }
    natsSubscription_Destroy(subscription);
    ek_bytes_free(&self->outgoing);
    ek_bytes_free(&self->result);
    nats_ReleaseThreadMemory();
    return NULL;
}

bool ek_consumers_start(ek_consumers *group, unsigned count, ek_error *error) {
    group->is_stopping = false;
    group->members = calloc(count, sizeof *group->members);
    if (group->members == NULL) return ek_fail_memory(error);
    for (; group->count < count; group->count++) {
        consumer *member = &group->members[group->count];
        *member = (consumer){.group = group, .lock = PTHREAD_MUTEX_INITIALIZER};
        if (pthread_create(&member->thread, NULL, run_consumer, member) != 0)
            return ek_fail(error, EK_INTERNAL, NULL, "Only %u of %u threads could start. Lower --workers.",
                           group->count, count);
    }
    return true;
}

/* Shutting the connection cuts short the idle ones' wait for work. */
void ek_consumers_stop(ek_consumers *group) {
    group->is_stopping = true;
    ek_study_cache_cancel(group->cache, NULL);
    while (group->busy_count > 0) usleep(STOP_POLL_MICROSECONDS);
    ek_broker_shut_down(group->broker);
    while (group->count > 0) pthread_join(group->members[--group->count].thread, NULL);
    ek_study_cache_evict(group->cache, 0);
    free(group->members);
    group->members = NULL;
}
