/* The worker's main thread: it waits for a signal, and meanwhile keeps the connection up and sends the heartbeats. */
#include "runtime/cluster/worker.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>

#include "base/version.h"
#include "runtime/cluster/broker/broadcasts.h"
#include "runtime/cluster/consumers.h"

enum { TICK_NANOSECONDS = 100000000, TICKS_BETWEEN_CONNECTS = 5 };
static const double IDLE_JOB_SECONDS = 5;

typedef struct {
    ek_broker broker;
    ek_memory memory;
    ek_study_cache cache;
    ek_consumers consumers;
    unsigned threads;
    sigset_t stop_signals;
    int signal; /* the one that has come, or 0 */
} worker;

/* Waits for a tick. False once a signal has come. */
static bool goes_on(worker *self) {
    if (self->signal <= 0)
        self->signal = sigtimedwait(&self->stop_signals, NULL, &(struct timespec){0, TICK_NANOSECONDS});
    return self->signal <= 0;
}

static bool work_while_connected(worker *self, ek_error *error) {
    ek_broker *broker = &self->broker;
    ek_broker_maintain(broker);
    bool has_started = ek_consumers_start(&self->consumers, self->threads, error);
    while (has_started && goes_on(self) && !ek_broker_is_lost(broker)) {
        if (ek_broker_maintain(broker)) ek_consumers_heartbeat(&self->consumers);
        for (unsigned others = ek_broker_read_broadcasts(broker).others; others > 0; others--)
            ek_consumers_note_dropped(&self->consumers);
        ek_study_cache_evict(&self->cache, IDLE_JOB_SECONDS);
    }
    ek_consumers_stop(&self->consumers);
    return has_started;
}

static bool work(worker *self, ek_error *error) {
    ek_broker *broker = &self->broker;
    printf("Evenkeel %s is working for %s with %u thread%s\n", EK_VERSION, broker->address, self->threads,
           self->threads == 1 ? "" : "s");
    fflush(stdout);
    while (self->signal <= 0) {
        if (ek_broker_connect(broker) && !work_while_connected(self, error)) return false;
        ek_broker_disconnect(broker);
        for (int ticks = 0; ticks < TICKS_BETWEEN_CONNECTS && goes_on(self);) ticks++;
    }
    ek_log_line(broker->log, "event=stopped signal=%d units=%" PRIu64 " dropped=%" PRIu64, self->signal,
                (uint64_t)self->consumers.units, (uint64_t)self->consumers.dropped);
    return true;
}

/* Before any thread starts, so that all inherit the mask, and only the main thread's wait takes the signals. */
static void block_stop_signals(sigset_t *signals) {
    sigemptyset(signals);
    sigaddset(signals, SIGTERM);
    sigaddset(signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, signals, NULL);
    signal(SIGPIPE, SIG_IGN);
}

bool ek_worker_run(const ek_worker_options *options, ek_error *error) {
    if (options->nats.url == NULL)
        return ek_fail(error, EK_BAD_REQUEST, NULL,
                       "worker needs the broker that its servers use, such as --nats nats://localhost:4222.");
    worker self = {.memory.capacity = options->max_memory, .threads = options->workers};
    self.cache = (ek_study_cache){
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .broker = &self.broker,
        .options = {.limits = ek_job_limits,
                    .memory = &self.memory,
                    .workers = options->workers,
                    .simd = options->simd},
    };
    self.consumers = (ek_consumers){.broker = &self.broker, .cache = &self.cache};
    block_stop_signals(&self.stop_signals);
    ek_log *log = ek_log_open(error);
    bool has_worked =
        log != NULL && ek_broker_open(&self.broker, EK_AS_WORKER, &options->nats, log, error) && work(&self, error);
    ek_broker_close(&self.broker);
    ek_log_close(log);
    return has_worked;
}
