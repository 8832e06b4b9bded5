#include "runtime/cluster/hand.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "runtime/cluster/quotes.h"

enum { PULL_MILLISECONDS = 2000, NAP_MICROSECONDS = 25000, NAPS_AFTER_FAILURE = 8 };
static const double ANSWER_SECONDS = 1, MIND_SECONDS = EK_ACK_WAIT_SECONDS / 4, SECONDS_BETWEEN_FAILURE_LINES = 10;
/* Rows differ in cost, so a batch that takes this many times its plan leaves its other units to other threads. */
static const double MOST_OVERRUN = 4;

void ek_crew_note_dropped(ek_crew *crew) {
    uint64_t count = ++crew->dropped;
    if ((count & (count - 1)) == 0) /* a flood should not fill the log */
        ek_log_line(crew->link.log, "event=message_dropped count=%" PRIu64 " detail=\"It is malformed or foreign.\"",
                    count);
    ek_bytes notice = {0};
    ek_message_begin(&notice, EK_SAY_DROPPED, NULL);
    ek_link_send(&crew->link, EK_ALL_SERVERS, &notice);
    ek_bytes_free(&notice);
}

/* False if the server does not answer. It will have taken the batch back by the time that it wakes. */
static bool ask_server(ek_crew *crew, ek_message_kind question, const ek_topic *topic, bool *is_wanted) {
    ek_bytes message = {0};
    ek_message_begin(&message, question, topic);
    natsMsg *reply;
    ek_message answer;
    double patience = question == EK_SAY_STARTING ? ANSWER_SECONDS : MIND_SECONDS;
    bool is_answered = ek_link_ask(&crew->link, topic, &message, patience, &reply, &answer);
    natsMsg_Destroy(reply);
    ek_bytes_free(&message);
    if (is_answered && answer.kind == EK_SAY_JOB_OVER) ek_shelf_cancel(&crew->shelf, topic);
    *is_wanted = is_answered && answer.kind == EK_SAY_WANTED;
    return is_answered;
}

/* Tells JetStream that the batch is at work, and gives true if the server is due to hear so too. A large cluster's
 * batches are long in order to spare the server, so it hears no more often than they should end. */
static bool keep_batch(ek_hand *hand, ek_topic *topic) {
    pthread_mutex_lock(&hand->lock);
    double now = ek_now();
    bool is_due = hand->held != NULL && now - hand->minded_at >= MIND_SECONDS;
    bool should_ask = is_due && now - hand->asked_at >= hand->batch_seconds;
    if (is_due) {
        hand->minded_at = now;
        natsMsg_InProgress(hand->held, NULL);
    }
    if (should_ask) hand->asked_at = now;
    *topic = hand->topic;
    pthread_mutex_unlock(&hand->lock);
    return should_ask;
}

/* A frozen server is asked once a round, or waiting for it would keep the other hands' batches from being minded. */
void ek_mind_hands(ek_hand *hands, unsigned count) {
    ek_topic topic, unanswered = {0};
    for (ek_hand *hand = hands; hand < hands + count; hand++) {
        bool is_wanted;
        if (!keep_batch(hand, &topic) || strcmp(topic.server, unanswered.server) == 0) continue;
        if (!ask_server(hand->crew, EK_SAY_WORKING, &topic, &is_wanted)) unanswered = topic;
    }
}

static void hold(ek_hand *hand, natsMsg *received, const ek_topic *topic, const ek_batch *batch) {
    pthread_mutex_lock(&hand->lock);
    hand->held = received;
    hand->topic = *topic;
    hand->batch_seconds = batch->seconds;
    hand->minded_at = hand->asked_at = ek_now();
    pthread_mutex_unlock(&hand->lock);
}

/* Appends the unit's outcome to the results, unless it is left for another batch. */
static bool compute_unit(ek_hand *hand, ek_study *study, const ek_unit *unit, bool *is_left, ek_error *error) {
    double began = ek_now();
    hand->result.size = 0;
    hand->result.failed = false;
    if (!ek_study_compute(study, unit, &hand->result, error)) return false;
    ek_outcome outcome = {ek_now() - began, "", hand->result.data, hand->result.size};
    size_t room = ek_link_room(&hand->crew->link);
    if (outcome.size + EK_ENVELOPE_BYTES > room) {
        ek_fail(error, EK_TOO_LARGE, NULL, "Its result of %s bytes is past the broker's max_payload.",
                ek_grouped(outcome.size).text);
        outcome = (ek_outcome){.failure = error->detail};
    }
    *is_left = outcome.size > 0 && hand->outgoing.size + outcome.size > room;
    if (!*is_left) ek_outcome_pack(&outcome, &hand->outgoing);
    hand->crew->units += !*is_left;
    return true;
}

/* False if the first unit fails. A later one that fails is left, and so comes first in some other batch. */
static bool compute_units(ek_hand *hand, ek_study *study, const ek_batch *batch, ek_error *error) {
    double stop_at = ek_now() + MOST_OVERRUN * batch->seconds;
    size_t enough = ek_link_room(&hand->crew->link) / 2;
    bool is_left = false;
    for (size_t index = 0; index < batch->count && !is_left; index++) {
        if (!compute_unit(hand, study, &batch->units[index], &is_left, error)) return index > 0;
        is_left |= ek_now() > stop_at || hand->outgoing.size > enough;
    }
    return true;
}

static bool compute_batch(ek_hand *hand, const ek_topic *topic, const ek_batch *batch, ek_error *error) {
    ek_crew *crew = hand->crew;
    ek_shelved_job *job = ek_shelf_take(&crew->shelf, topic);
    if (job == NULL) return ek_fail_memory(error);
    if (crew->is_stopping) ek_shelf_cancel(&crew->shelf, topic); /* it may have missed the cancelling of them all */
    ek_study *study = ek_shelf_study(&crew->shelf, job, error);
    bool is_computed = study != NULL && compute_units(hand, study, batch, error);
    ek_shelf_put_back(&crew->shelf, job);
    return is_computed;
}

static bool is_last_delivery(natsMsg *received) {
    jsMsgMetaData *facts = NULL;
    bool is_last = natsMsg_GetMetaData(&facts, received) != NATS_OK || facts->NumDelivered >= EK_MAX_DELIVERIES;
    jsMsgMetaData_Destroy(facts);
    return is_last;
}

static void send_results(ek_hand *hand, natsMsg *received) {
    ek_link_send(&hand->crew->link, ek_server_subject(hand->topic.server).text, &hand->outgoing);
    natsMsg_Ack(received, NULL);
}

static void rest(const ek_crew *crew) {
    for (int naps = 0; naps < NAPS_AFTER_FAILURE && !crew->is_stopping; naps++) usleep(NAP_MICROSECONDS);
}

/* The failure is this machine's, such as too little memory, so others get a try before the server hears of it. The
 * rest afterwards keeps a worker that fails fast from taking every batch. */
static void fail_batch(ek_hand *hand, natsMsg *received, ek_error *error) {
    ek_crew *crew = hand->crew;
    if (is_last_delivery(received)) {
        ek_outcome_pack(&(ek_outcome){.failure = error->detail}, &hand->outgoing);
        send_results(hand, received);
    } else {
        natsMsg_Nak(received, NULL);
    }
    if (ek_now() >= hand->quiet_until) {
        hand->quiet_until = ek_now() + SECONDS_BETWEEN_FAILURE_LINES;
        ek_soften_quotes(error->detail);
        ek_log_line(crew->link.log, "event=unit_failed server=%s detail=\"%s\"", hand->topic.server, error->detail);
    }
    if (error->code == EK_FULL) ek_shelf_tidy(&crew->shelf, 0);
    rest(crew);
}

static void work_on(ek_hand *hand, natsMsg *received, const ek_topic *topic, const ek_batch *batch) {
    ek_error error;
    ek_message_begin(&hand->outgoing, EK_SAY_RESULTS, topic);
    hold(hand, received, topic, batch);
    bool is_computed = compute_batch(hand, topic, batch, &error);
    hold(hand, NULL, topic, batch);
    if (is_computed || error.code == EK_CANCELLED)
        send_results(hand, received); /* the server takes back at once the units that they lack */
    else
        fail_batch(hand, received, &error);
}

static void handle(ek_hand *hand, natsMsg *received) {
    ek_crew *crew = hand->crew;
    ek_message message;
    ek_batch batch;
    bool is_wanted;
    if (!ek_read_nats_message(received, &message) || message.kind != EK_SAY_BATCH ||
        !ek_batch_unpack(&message.body, &batch)) {
        ek_crew_note_dropped(crew);
        natsMsg_Ack(received, NULL);
    } else if (crew->is_stopping) {
        natsMsg_Nak(received, NULL);
    } else if (ask_server(crew, EK_SAY_STARTING, &message.topic, &is_wanted) && is_wanted) {
        work_on(hand, received, &message.topic, &batch);
    } else {
        natsMsg_Ack(received, NULL);
    }
}

/* It binds to the consumer that the link made. One that libnats made here would be deleted on leaving. */
static natsStatus subscribe(ek_link *link, natsSubscription **subscription) {
    ek_name stream = ek_queue_stream();
    jsSubOptions options;
    jsSubOptions_Init(&options);
    options.Stream = stream.text;
    options.Consumer = EK_CONSUMER;
    return js_PullSubscribe(subscription, link->jetstream, ek_queue_subject().text, EK_CONSUMER, NULL, &options, NULL);
}

static void pull(ek_hand *hand, natsSubscription **subscription) {
    ek_crew *crew = hand->crew;
    natsMsgList pulled = {0};
    natsStatus status = *subscription == NULL ? subscribe(&crew->link, subscription) : NATS_OK;
    if (status == NATS_OK) status = natsSubscription_Fetch(&pulled, *subscription, 1, PULL_MILLISECONDS, NULL);
    if (status == NATS_OK) {
        crew->busy_hands++;
        handle(hand, pulled.Msgs[0]);
        crew->busy_hands--;
    } else if (status != NATS_TIMEOUT) {
        crew->link.is_in_doubt = true;
        rest(crew);
    }
    natsMsgList_Destroy(&pulled);
}

void *ek_hand_run(void *context) {
    ek_hand *hand = context;
    natsSubscription *subscription = NULL;
    while (!hand->crew->is_stopping) {
        if (hand->crew->link.is_ready)
            pull(hand, &subscription);
        else
            usleep(NAP_MICROSECONDS);
    }
    natsSubscription_Destroy(subscription);
    ek_bytes_free(&hand->outgoing);
    ek_bytes_free(&hand->result);
    nats_ReleaseThreadMemory();
    return NULL;
}
