#include "runtime/store/store_thread.h"

#include <stdlib.h>

typedef struct {
    ek_errand *first, *last;
} errand_queue;

struct ek_store_thread {
    ek_store *store;
    uv_thread_t thread;
    uv_async_t has_results;
    unsigned errands_out; /* the loop's */

    pthread_mutex_t lock;
    pthread_cond_t has_errands;
    errand_queue waiting, finished;
    bool closing;
};

static void enqueue(errand_queue *queue, ek_errand *errand) {
    errand->next = NULL;
    *(queue->first != NULL ? &queue->last->next : &queue->first) = errand;
    queue->last = errand;
}

static void run_errands(void *context) {
    ek_store_thread *self = context;
    pthread_mutex_lock(&self->lock);
    while (!self->closing) {
        ek_errand *errand = self->waiting.first;
        if (errand == NULL) {
            pthread_cond_wait(&self->has_errands, &self->lock);
            continue;
        }
        self->waiting.first = errand->next;
        pthread_mutex_unlock(&self->lock);
        errand->succeeded = errand->run(errand->owner, self->store, &errand->error);
        pthread_mutex_lock(&self->lock);
        enqueue(&self->finished, errand);
        uv_async_send(&self->has_results);
    }
    pthread_mutex_unlock(&self->lock);
}

static void deliver_results(uv_async_t *handle) {
    ek_store_thread *self = handle->data;
    pthread_mutex_lock(&self->lock);
    ek_errand *errand = self->finished.first;
    self->finished.first = NULL;
    pthread_mutex_unlock(&self->lock);
    for (ek_errand *next; errand != NULL; errand = next) {
        next = errand->next;
        self->errands_out--;
        errand->done(errand->owner, errand->succeeded ? NULL : &errand->error);
    }
}

static void free_thread(uv_handle_t *handle) { free(handle->data); }

ek_store_thread *ek_store_thread_new(uv_loop_t *loop, ek_store *store, ek_error *error) {
    ek_fail(error, EK_STORE_FAILED, NULL, "The job store's thread could not start.");
    ek_store_thread *self = malloc(sizeof *self);
    if (self == NULL) return NULL;
    *self = (ek_store_thread){.store = store,
                              .has_results.data = self,
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .has_errands = PTHREAD_COND_INITIALIZER};
    if (uv_async_init(loop, &self->has_results, deliver_results) != 0) {
        free(self);
        return NULL;
    }
    if (uv_thread_create(&self->thread, run_errands, self) == 0) return self;
    uv_close((uv_handle_t *)&self->has_results, free_thread);
    return NULL;
}

void ek_store_thread_send(ek_store_thread *thread, ek_errand *errand) {
    thread->errands_out++;
    pthread_mutex_lock(&thread->lock);
    enqueue(&thread->waiting, errand);
    pthread_cond_signal(&thread->has_errands);
    pthread_mutex_unlock(&thread->lock);
}

bool ek_store_thread_is_idle(const ek_store_thread *thread) { return thread->errands_out == 0; }

void ek_store_thread_close(ek_store_thread *thread) {
    pthread_mutex_lock(&thread->lock);
    thread->closing = true;
    pthread_cond_signal(&thread->has_errands);
    pthread_mutex_unlock(&thread->lock);
    uv_thread_join(&thread->thread);
    uv_close((uv_handle_t *)&thread->has_results, free_thread);
}
