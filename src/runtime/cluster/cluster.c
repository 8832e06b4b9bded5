/* The server's one thread for the broker. It answers workers, keeps the queue topped up, and reviews the loans. Nobody
 * keeps a list of workers: JetStream says how many threads wait on the queue or hold one of its batches. */
#include "runtime/cluster/cluster.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/cluster/link.h"
#include "runtime/cluster/loans.h"
#include "runtime/cluster/settings.h"
#include "runtime/identifier.h"

enum { NAP_MICROSECONDS = 50000, NAPS_BETWEEN_CONNECTS = 10 };
enum { MOST_PIECE_BYTES = 256 << 10, MOST_LOANS_AT_ONCE = 64 };
static const double SHORTEST_TICK_SECONDS = 0.01; /* however many messages come */
static const double CHANGING_SURVEY_SECONDS = 0.2, STEADY_SURVEY_SECONDS = 1;
/* A dead worker's batch counts as held until another worker comes, so held ones mean threads only while some move. */
static const double STILL_SECONDS = 1;

struct ek_cluster {
    ek_loans loans;
    pthread_t thread;
    atomic_bool is_closing;
    atomic_uint_fast64_t idle_threads, dropped, mismatches;

    /* The thread's own. */
    ek_link link;
    ek_topic topic; /* its `server` is this one's id */
    natsSubscription *inbox;
    ek_bytes outgoing;
    uint64_t threads, deliveries;
    double moved_at, survey_at, tick_at;
};

static void survey(ek_cluster *self, double now) {
    jsConsumerInfo *info = NULL;
    natsStatus status = ek_link_survey(&self->link, &info);
    if (status != NATS_OK) {
        ek_link_note_failure(&self->link, status);
        return;
    }
    if (info->Delivered.Consumer != self->deliveries) self->moved_at = now;
    self->deliveries = info->Delivered.Consumer;
    self->idle_threads = (uint64_t)info->NumWaiting;
    uint64_t threads = (uint64_t)(info->NumWaiting + (now - self->moved_at < STILL_SECONDS ? info->NumAckPending : 0));
    self->survey_at = now + (threads > 0 && threads == self->threads ? STEADY_SURVEY_SECONDS : CHANGING_SURVEY_SECONDS);
    self->threads = threads;
    jsConsumerInfo_Destroy(info);
}

static void top_up_queue(ek_cluster *self) {
    ek_batch batch;
    for (int count = 0; count < MOST_LOANS_AT_ONCE && ek_loans_lend(&self->loans, self->threads, &self->topic, &batch);
         count++) {
        ek_message_begin(&self->outgoing, EK_SAY_BATCH, &self->topic);
        ek_batch_pack(&batch, &self->outgoing);
        ek_link_send(&self->link, ek_queue_subject().text, &self->outgoing);
    }
}

/* False if it is nothing that a worker would send. */
static bool hear_worker(ek_cluster *self, const natsMsg *received) {
    ek_message message;
    if (!ek_read_nats_message(received, &message)) return false;
    if (message.kind == EK_SAY_RESULTS) return ek_loans_settle(&self->loans, &message);
    const char *asker = natsMsg_GetReply(received);
    if (asker == NULL) return false;
    if (message.kind == EK_SAY_ASK) {
        size_t room = ek_link_room(&self->link) / 2;
        ek_loans_give_request(&self->loans, &message, room < MOST_PIECE_BYTES ? room : MOST_PIECE_BYTES,
                              &self->outgoing);
    } else if (message.kind == EK_SAY_STARTING || message.kind == EK_SAY_WORKING) {
        ek_message_begin(&self->outgoing, ek_loans_hear_of_work(&self->loans, &message), &message.topic);
    } else {
        return false;
    }
    ek_link_send(&self->link, asker, &self->outgoing);
    return true;
}

static void hear_notices(ek_cluster *self, double now) {
    ek_notices heard = ek_link_hear_notices(&self->link);
    self->dropped += heard.others; /* a worker's word of one counts as the message itself would */
    self->mismatches += heard.mismatches;
    if (heard.hellos > 0) self->survey_at = fmin(self->survey_at, now + CHANGING_SURVEY_SECONDS);
}

static void do_without_workers(ek_cluster *self) {
    self->threads = 0;
    self->idle_threads = 0;
    ek_loans_take_back_all(&self->loans);
}

static void tick(ek_cluster *self, double now) {
    self->tick_at = now + SHORTEST_TICK_SECONDS;
    if (ek_link_tend(&self->link) && now >= self->survey_at) survey(self, now);
    if (self->link.is_ready) {
        hear_notices(self, now);
        ek_loans_review(&self->loans);
    } else {
        do_without_workers(self);
    }
}

static void serve_connection(ek_cluster *self) {
    ek_name subject = ek_server_subject(self->topic.server);
    if (natsConnection_SubscribeSync(&self->inbox, self->link.connection, subject.text) != NATS_OK) return;
    while (!self->is_closing && !ek_link_is_lost(&self->link)) {
        double now = ek_now();
        if (now >= self->tick_at) tick(self, now);
        top_up_queue(self);
        natsMsg *received;
        int64_t patience = (int64_t)(1000 * ek_loans_patience(&self->loans, self->threads));
        if (natsSubscription_NextMsg(&received, self->inbox, patience) != NATS_OK) continue;
        self->dropped += !hear_worker(self, received);
        natsMsg_Destroy(received);
    }
    do_without_workers(self);
    natsSubscription_Destroy(self->inbox);
}

static void *run(void *context) {
    ek_cluster *self = context;
    pthread_setname_np(pthread_self(), "cluster"); /* libnats' threads inherit it, so `top -H` shows the whole cost */
    while (!self->is_closing) {
        if (ek_link_connect(&self->link)) serve_connection(self);
        ek_link_disconnect(&self->link);
        for (int naps = 0; naps < NAPS_BETWEEN_CONNECTS && !self->is_closing; naps++) usleep(NAP_MICROSECONDS);
    }
    nats_ReleaseThreadMemory();
    return NULL;
}

/* The jobs' observer. */

static void *on_job_started(void *context, ek_study *study, const char *id, const char *request) {
    return ek_loans_add_job(&((ek_cluster *)context)->loans, study, id, request);
}

static void on_job_stopping(void *context, void *job) { ek_loans_remove_job(&((ek_cluster *)context)->loans, job); }

static void write_metrics(void *context, ek_bytes *out) {
    ek_cluster *self = context;
    ek_loan_figures loans = ek_loans_measure(&self->loans);
    const struct {
        const char *name, *help;
        double value;
    } figures[] = {
        {"connected", "1 while the broker and its work queue can be used.", self->link.is_ready},
        {"idle_threads", "Remote threads that wait for work.", (double)self->idle_threads},
        {"batches_queued", "Batches that wait for a remote thread.", (double)loans.queued},
        {"batches_running", "Batches that remote threads have started.", (double)(loans.out - loans.queued)},
        {"batches_lent_total", "Batches put on the work queue.", (double)loans.lent},
        {"batches_redelivered_total", "Batches that a worker started once more.", (double)loans.redelivered},
        {"remote_units_total", "Units that remote workers computed.", (double)loans.units_done},
        {"remote_seconds_total", "Time that remote threads spent on those units.", loans.worker_seconds},
        {"units_taken_back_total", "Lent units that returned without a result.", (double)loans.units_taken_back},
        {"units_failed_total", "Units that workers could not do, left to the server.", (double)loans.units_failed},
        {"duplicate_results_total", "Results that came twice or too late, and did not count.",
         (double)loans.duplicates},
        {"messages_dropped_total", "Malformed or foreign messages, here or on the queue.", (double)self->dropped},
        {"engine_mismatches_total", "Greetings from workers of another engine version.", (double)self->mismatches},
    };
    for (size_t index = 0; index < EK_COUNT(figures); index++) {
        const char *name = figures[index].name;
        ek_bytes_format(out,
                        "# HELP evenkeel_cluster_%s %s\n# TYPE evenkeel_cluster_%s %s\nevenkeel_cluster_%s %.15g\n",
                        name, figures[index].help, name, strstr(name, "_total") != NULL ? "counter" : "gauge", name,
                        figures[index].value);
    }
}

bool ek_cluster_open(const ek_nats_options *nats, ek_scheduler *scheduler, ek_log *log, ek_cluster **cluster,
                     ek_job_observer *observer, ek_error *error) {
    *cluster = NULL;
    if (nats->url == NULL) {
        const char *extra = ek_first_nats_extra(nats);
        return extra == NULL || ek_fail(error, EK_BAD_REQUEST, NULL, "%s has no use without --nats URL.", extra);
    }
    ek_cluster *self = calloc(1, sizeof *self);
    if (self == NULL) return ek_fail_memory(error);
    self->loans = (ek_loans){.lock = PTHREAD_MUTEX_INITIALIZER, .scheduler = scheduler, .log = log};
    if (!ek_link_open(&self->link, EK_AS_SERVER, nats, log, error) ||
        !ek_random_identifier(self->topic.server, EK_SERVER_ID_LENGTH, error) ||
        (pthread_create(&self->thread, NULL, run, self) != 0 &&
         !ek_fail(error, EK_INTERNAL, NULL, "The broker's thread could not start."))) {
        ek_link_close(&self->link);
        free(self);
        return false;
    }
    *cluster = self;
    *observer = (ek_job_observer){on_job_started, on_job_stopping, write_metrics, self};
    return true;
}

void ek_cluster_close(ek_cluster *cluster) {
    if (cluster == NULL) return;
    cluster->is_closing = true;
    pthread_join(cluster->thread, NULL);
    ek_link_close(&cluster->link);
    ek_bytes_free(&cluster->outgoing);
    free(cluster);
}
