/* The worker's main thread: it waits for a signal, and meanwhile tends the link and minds the hands. */
#include "runtime/cluster/worker.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/version.h"
#include "runtime/cluster/hand.h"

enum { TICK_NANOSECONDS = 100000000, TICKS_BETWEEN_CONNECTS = 5, SETTLE_MICROSECONDS = 1000 };
static const double IDLE_JOB_SECONDS = 5;

typedef struct {
    ek_crew crew;
    ek_memory memory;
    ek_hand *hands;
    unsigned hand_count;
    sigset_t stop_signals;
    int signal; /* the one that has come, or 0 */
} worker;

/* Waits for a tick. False once a signal has come. */
static bool goes_on(worker *self) {
    if (self->signal <= 0)
        self->signal = sigtimedwait(&self->stop_signals, NULL, &(struct timespec){0, TICK_NANOSECONDS});
    return self->signal <= 0;
}

static unsigned start_hands(worker *self) {
    unsigned count = 0;
    self->crew.is_stopping = false;
    for (; count < self->hand_count; count++) {
        ek_hand *hand = &self->hands[count];
        *hand = (ek_hand){.crew = &self->crew, .lock = PTHREAD_MUTEX_INITIALIZER};
        if (pthread_create(&hand->thread, NULL, ek_hand_run, hand) != 0) break;
    }
    return count;
}

/* Busy hands first hand back what they hold, so that no job waits for a worker that has left. */
static void stop_hands(worker *self, unsigned count) {
    ek_crew *crew = &self->crew;
    crew->is_stopping = true;
    ek_shelf_cancel(&crew->shelf, NULL);
    while (crew->busy_hands > 0) usleep(SETTLE_MICROSECONDS);
    ek_link_hang_up(&crew->link);
    for (unsigned index = 0; index < count; index++) pthread_join(self->hands[index].thread, NULL);
    ek_shelf_tidy(&crew->shelf, 0);
}

static bool work_while_connected(worker *self, ek_error *error) {
    ek_crew *crew = &self->crew;
    ek_link_tend(&crew->link);
    unsigned count = start_hands(self);
    while (count == self->hand_count && goes_on(self) && !ek_link_is_lost(&crew->link)) {
        if (ek_link_tend(&crew->link)) ek_mind_hands(self->hands, count);
        for (unsigned others = ek_link_hear_notices(&crew->link).others; others > 0; others--)
            ek_crew_note_dropped(crew);
        ek_shelf_tidy(&crew->shelf, IDLE_JOB_SECONDS);
    }
    stop_hands(self, count);
    return count == self->hand_count ||
           ek_fail(error, EK_INTERNAL, NULL, "Only %u of %u threads could start. Lower --workers.", count,
                   self->hand_count);
}

static bool work(worker *self, ek_error *error) {
    ek_link *link = &self->crew.link;
    printf("Evenkeel %s is working for %s with %u thread%s\n", EK_VERSION, link->address, self->hand_count,
           self->hand_count == 1 ? "" : "s");
    fflush(stdout);
    while (self->signal <= 0) {
        if (ek_link_connect(link) && !work_while_connected(self, error)) return false;
        ek_link_disconnect(link);
        for (int ticks = 0; ticks < TICKS_BETWEEN_CONNECTS && goes_on(self);) ticks++;
    }
    ek_log_line(link->log, "event=stopped signal=%d units=%" PRIu64 " dropped=%" PRIu64, self->signal,
                (uint64_t)self->crew.units, (uint64_t)self->crew.dropped);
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
    worker self = {.memory.capacity = options->max_memory, .hand_count = options->workers};
    self.crew.shelf = (ek_shelf){
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .link = &self.crew.link,
        .options = {.limits = ek_job_limits,
                    .memory = &self.memory,
                    .workers = options->workers,
                    .simd = options->simd},
    };
    block_stop_signals(&self.stop_signals);
    self.hands = calloc(options->workers, sizeof *self.hands);
    if (self.hands == NULL) return ek_fail_memory(error);
    ek_log *log = ek_log_open(error);
    bool has_worked =
        log != NULL && ek_link_open(&self.crew.link, EK_AS_WORKER, &options->nats, log, error) && work(&self, error);
    ek_link_close(&self.crew.link);
    ek_log_close(log);
    free(self.hands);
    return has_worked;
}
