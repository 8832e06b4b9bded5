/* The server's one thread for the broker. It answers workers, keeps the queue filled, and expires leases. Nobody
 * keeps a list of workers: JetStream says how many threads wait on the queue or hold one of its batches. */
#include "runtime/cluster/cluster.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/cluster/broker/broadcasts.h"
#include "runtime/cluster/broker/settings.h"
#include "runtime/cluster/leases.h"
#include "runtime/identifier.h"

enum { POLL_MICROSECONDS = 50000, POLLS_BETWEEN_CONNECTS = 10 };
enum { MAX_CHUNK_BYTES = 256 << 10, MAX_LEASES_AT_ONCE = 64 };
static const double SHORTEST_TICK_SECONDS = 0.01; /* however many messages come */
static const double CHANGING_COUNT_SECONDS = 0.2, STEADY_COUNT_SECONDS = 1;
/* A dead worker's batch counts as held until another worker comes, so held ones mean threads only while some move. */
static const double STILL_SECONDS = 1;

struct ek_cluster {
    ek_leases leases;
    pthread_t thread;
    atomic_bool is_closing;
    atomic_uint_fast64_t idle_threads, dropped, mismatches;

    /* The thread's own. */
    ek_broker broker;
    ek_batch_id id; /* its `server` is this one's id */
    natsSubscription *inbox;
    ek_bytes outgoing;
    uint64_t threads, deliveries;
    double moved_at, count_at, tick_at;
};

static void count_threads(ek_cluster *self, double now) {
    jsConsumerInfo *info = NULL;
    natsStatus status = ek_broker_queue_info(&self->broker, &info);
    if (status != NATS_OK) {
        ek_broker_note_failure(&self->broker, status);
        return;
    }
    if (info->Delivered.Consumer != self->deliveries) self->moved_at = now;
    self->deliveries = info->Delivered.Consumer;
    self->idle_threads = (uint64_t)info->NumWaiting;
    uint64_t threads = (uint64_t)(info->NumWaiting + (now - self->moved_at < STILL_SECONDS ? info->NumAckPending : 0));
    self->count_at = now + (threads > 0 && threads == self->threads ? STEADY_COUNT_SECONDS : CHANGING_COUNT_SECONDS);
    self->threads = threads;
    jsConsumerInfo_Destroy(info);
}

static void fill_queue(ek_cluster *self) {
    size_t room = ek_broker_max_body(&self->broker);
    if (room > MAX_CHUNK_BYTES) room = MAX_CHUNK_BYTES;
    for (int count = 0;
         count < MAX_LEASES_AT_ONCE && ek_leases_grant(&self->leases, self->threads, room, &self->id, &self->outgoing);
         count++)
        ek_broker_publish(&self->broker, ek_queue_subject().text, &self->outgoing);
}

/* False if it is nothing that a worker would send. */
static bool handle_message(ek_cluster *self, const natsMsg *received) {
    ek_message message;
    if (!ek_read_nats_message(received, &message)) return false;
    if (message.kind == EK_MESSAGE_RESULTS) return ek_leases_accept_results(&self->leases, &message);
    const char *asker = natsMsg_GetReply(received);
    if (asker == NULL) return false;
    if (message.kind == EK_MESSAGE_FETCH) {
        size_t room = ek_broker_max_body(&self->broker) / 2;
        ek_leases_read_request(&self->leases, &message, room < MAX_CHUNK_BYTES ? room : MAX_CHUNK_BYTES,
                               &self->outgoing);
    } else if (message.kind == EK_MESSAGE_STARTING || message.kind == EK_MESSAGE_HEARTBEAT) {
        ek_message_begin(&self->outgoing, ek_leases_renew(&self->leases, &message), &message.id);
    } else {
        return false;
    }
    ek_broker_publish(&self->broker, asker, &self->outgoing);
    return true;
}

static void read_broadcasts(ek_cluster *self, double now) {
    ek_broadcasts heard = ek_broker_read_broadcasts(&self->broker);
    self->dropped += heard.others; /* a worker's word of one counts as the message itself would */
    self->mismatches += heard.mismatches;
    if (heard.hellos > 0) self->count_at = fmin(self->count_at, now + CHANGING_COUNT_SECONDS);
}

static void do_without_workers(ek_cluster *self) {
    self->threads = 0;
    self->idle_threads = 0;
    ek_leases_revoke_all(&self->leases);
}

static void tick(ek_cluster *self, double now) {
    self->tick_at = now + SHORTEST_TICK_SECONDS;
    if (ek_broker_maintain(&self->broker) && now >= self->count_at) count_threads(self, now);
    if (self->broker.is_ready) {
        read_broadcasts(self, now);
        ek_leases_expire(&self->leases);
    } else {
        do_without_workers(self);
    }
}

static void serve_connection(ek_cluster *self) {
    ek_name subject = ek_server_subject(self->id.server);
    if (natsConnection_SubscribeSync(&self->inbox, self->broker.connection, subject.text) != NATS_OK) return;
    while (!self->is_closing && !ek_broker_is_lost(&self->broker)) {
        double now = ek_now();
        if (now >= self->tick_at) tick(self, now);
        fill_queue(self);
        natsMsg *received;
        int64_t timeout = (int64_t)(1000 * ek_leases_poll_seconds(&self->leases, self->threads));
        if (natsSubscription_NextMsg(&received, self->inbox, timeout) != NATS_OK) continue;
        self->dropped += !handle_message(self, received);
        natsMsg_Destroy(received);
    }
    do_without_workers(self);
    natsSubscription_Destroy(self->inbox);
}

static void *run(void *context) {
    ek_cluster *self = context;
    pthread_setname_np(pthread_self(), "cluster"); /* libnats' threads inherit it, so `top -H` shows the whole cost */
    while (!self->is_closing) {
        if (ek_broker_connect(&self->broker)) serve_connection(self);
        ek_broker_disconnect(&self->broker);
        for (int polls = 0; polls < POLLS_BETWEEN_CONNECTS && !self->is_closing; polls++) usleep(POLL_MICROSECONDS);
    }
    nats_ReleaseThreadMemory();
    return NULL;
}

/* The jobs' observer. */

static void *on_job_started(void *context, ek_study *study, const char *id, const char *request) {
    return ek_leases_add_job(&((ek_cluster *)context)->leases, study, id, request);
}

static void on_job_stopping(void *context, void *job) { ek_leases_remove_job(&((ek_cluster *)context)->leases, job); }

static void write_metrics(void *context, ek_bytes *out) {
    ek_cluster *self = context;
    ek_lease_figures leases = ek_leases_measure(&self->leases);
    const struct {
        const char *name, *help;
        double value;
    } figures[] = {
        {"connected", "1 while the broker and its work queue can be used.", self->broker.is_ready},
        {"idle_threads", "Remote threads that wait for work.", (double)self->idle_threads},
        {"batches_queued", "Batches that wait for a remote thread.", (double)leases.queued},
        {"batches_running", "Batches that remote threads have started.", (double)(leases.out - leases.queued)},
        {"batches_lent_total", "Batches put on the work queue.", (double)leases.granted},
        {"batches_redelivered_total", "Batches that a worker started once more.", (double)leases.redelivered},
        {"remote_units_total", "Units that remote workers computed.", (double)leases.units_done},
        {"remote_seconds_total", "Time that remote threads spent on those units.", leases.worker_seconds},
        {"units_taken_back_total", "Leased units that returned without a result.", (double)leases.units_taken_back},
        {"units_failed_total", "Units that workers could not do, left to the server.", (double)leases.units_failed},
        {"duplicate_results_total", "Results that came twice or too late, and did not count.",
         (double)leases.duplicates},
        {"messages_dropped_total", "Malformed or foreign messages, here or on the queue.", (double)self->dropped},
        {"engine_mismatches_total", "Greetings from workers of another protocol version.", (double)self->mismatches},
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
    self->leases = (ek_leases){.lock = PTHREAD_MUTEX_INITIALIZER, .scheduler = scheduler, .log = log};
    if (!ek_broker_open(&self->broker, EK_AS_SERVER, nats, log, error) ||
        !ek_random_identifier(self->id.server, EK_SERVER_ID_LENGTH, error) ||
        (pthread_create(&self->thread, NULL, run, self) != 0 &&
         !ek_fail(error, EK_INTERNAL, NULL, "The broker's thread could not start."))) {
        ek_broker_close(&self->broker);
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
    ek_broker_close(&cluster->broker);
    ek_bytes_free(&cluster->outgoing);
    free(cluster);
}
