#include "runtime/store/store_thread.h"

#include <stdlib.h>
#include <string.h>

enum { WATCH_MILLISECONDS = 500 };
static const double SECONDS_BETWEEN_LINES = 10; /* a failing store would otherwise fill the log */

typedef struct {
    ek_store_call *first, *last;
} call_queue;

struct ek_store_thread {
    ek_store *store;
    uv_thread_t thread;
    uv_async_t has_results;

    /* The loop's. */
    ek_log *log;
    uv_timer_t watch;
    ek_store_call health_check;
    unsigned pending, open_handles;
    uint64_t failures;
    double quiet_until;
    char last_logged[sizeof(ek_error){0}.detail];

    pthread_mutex_t lock;
    pthread_cond_t has_calls;
    call_queue waiting, finished;
    bool closing;
};

static void enqueue(call_queue *queue, ek_store_call *call) {
    call->next = NULL;
    *(queue->first != NULL ? &queue->last->next : &queue->first) = call;
    queue->last = call;
}

/* NULL once it is closing. */
static ek_store_call *exchange_call(ek_store_thread *self, ek_store_call *finished) {
    pthread_mutex_lock(&self->lock);
    if (finished != NULL) {
        enqueue(&self->finished, finished);
        uv_async_send(&self->has_results);
    }
    while (self->waiting.first == NULL && !self->closing) pthread_cond_wait(&self->has_calls, &self->lock);
    ek_store_call *next = self->waiting.first;
    if (next != NULL) self->waiting.first = next->next;
    pthread_mutex_unlock(&self->lock);
    return next;
}

static void run_calls(void *context) {
    ek_store_thread *self = context;
    for (ek_store_call *call = NULL; (call = exchange_call(self, call)) != NULL;)
        call->succeeded = call->run(call->owner, self->store, &call->error);
}

/* The health check repeats itself, so it adds a line only when it has something new to say. */
static void note_failure(ek_store_thread *self, const ek_store_call *call) {
    bool is_check = call == &self->health_check, is_new = strcmp(call->error.detail, self->last_logged) != 0;
    self->failures += !is_check || is_new;
    if (is_check ? !is_new : ek_now() < self->quiet_until) return;
    self->quiet_until = ek_now() + SECONDS_BETWEEN_LINES;
    memcpy(self->last_logged, call->error.detail, sizeof self->last_logged);
    ek_log_line(self->log, "event=store_failed detail=\"%s\"", ek_log_value(call->error.detail).text);
}

static void deliver_results(uv_async_t *handle) {
    ek_store_thread *self = handle->data;
    pthread_mutex_lock(&self->lock);
    ek_store_call *call = self->finished.first;
    self->finished.first = NULL;
    pthread_mutex_unlock(&self->lock);
    for (ek_store_call *next; call != NULL; call = next) {
        next = call->next;
        self->pending--;
        if (!call->succeeded && call->error.code == EK_STORE_FAILED) note_failure(self, call);
        call->done(call->owner, call->succeeded ? NULL : &call->error);
    }
}

static bool check_health(void *owner, ek_store *store, ek_error *error) {
    (void)owner;
    return ek_store_check_health(store, error);
}

static void on_watch(uv_timer_t *watch) {
    ek_store_thread *self = watch->data;
    if (ek_store_is_healthy(self->store)) return;
    uv_timer_stop(watch);
    ek_store_thread_send(self, &self->health_check);
}

static void keep_watch(void *owner, const ek_error *failure) {
    ek_store_thread *self = owner;
    if (failure == NULL) self->last_logged[0] = '\0';
    uv_timer_start(&self->watch, on_watch, WATCH_MILLISECONDS, WATCH_MILLISECONDS);
}

static void on_handle_closed(uv_handle_t *handle) {
    ek_store_thread *self = handle->data;
    if (--self->open_handles == 0) free(self);
}

static void close_handles(ek_store_thread *self) {
    uv_close((uv_handle_t *)&self->has_results, on_handle_closed);
    uv_close((uv_handle_t *)&self->watch, on_handle_closed);
}

ek_store_thread *ek_store_thread_new(uv_loop_t *loop, ek_store *store, ek_log *log, ek_error *error) {
    ek_fail(error, EK_STORE_FAILED, NULL, "The job store's thread could not start.");
    ek_store_thread *self = malloc(sizeof *self);
    if (self == NULL) return NULL;
    *self = (ek_store_thread){.store = store,
                              .has_results.data = self,
                              .log = log,
                              .watch.data = self,
                              .health_check = {.run = check_health, .done = keep_watch, .owner = self},
                              .open_handles = 2,
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .has_calls = PTHREAD_COND_INITIALIZER};
    if (uv_async_init(loop, &self->has_results, deliver_results) != 0) {
        free(self);
        return NULL;
    }
    uv_timer_init(loop, &self->watch);
    if (uv_thread_create(&self->thread, run_calls, self) != 0) {
        close_handles(self);
        return NULL;
    }
    uv_timer_start(&self->watch, on_watch, 0, WATCH_MILLISECONDS);
    return self;
}

void ek_store_thread_send(ek_store_thread *thread, ek_store_call *call) {
    thread->pending++;
    pthread_mutex_lock(&thread->lock);
    enqueue(&thread->waiting, call);
    pthread_cond_signal(&thread->has_calls);
    pthread_mutex_unlock(&thread->lock);
}

bool ek_store_thread_is_idle(const ek_store_thread *thread) { return thread->pending == 0; }

uint64_t ek_store_thread_failures(const ek_store_thread *thread) { return thread->failures; }

void ek_store_thread_close(ek_store_thread *thread) {
    pthread_mutex_lock(&thread->lock);
    thread->closing = true;
    pthread_cond_signal(&thread->has_calls);
    pthread_mutex_unlock(&thread->lock);
    uv_thread_join(&thread->thread);
    close_handles(thread);
}
