/* The one thread that waits for the disk. It runs calls in the order in which they were sent, so a read always sees
 * the writes that were sent before it. It is not part of libuv's pool, where it would queue behind games. */
#ifndef EK_RUNTIME_STORE_STORE_THREAD_H
#define EK_RUNTIME_STORE_STORE_THREAD_H

#include <uv.h>

#include "runtime/store/store.h"

/* Its owner keeps it until `done` is called. */
typedef struct ek_store_call {
    bool (*run)(void *owner, ek_store *store, ek_error *error); /* on the store's thread */
    void (*done)(void *owner, const ek_error *failure);         /* on the loop's; `failure` is NULL after a success */
    void *owner;

    struct ek_store_call *next;
    bool succeeded;
    ek_error error;
} ek_store_call;

typedef struct ek_store_thread ek_store_thread;

/* Call these on the loop's thread. The store and the log are borrowed until ek_store_thread_close. Failures are
 * logged, and so is whatever else is found wrong with the store. */
ek_store_thread *ek_store_thread_new(uv_loop_t *loop, ek_store *store, ek_log *log, ek_error *error);
void ek_store_thread_send(ek_store_thread *thread, ek_store_call *call);
bool ek_store_thread_is_idle(const ek_store_thread *thread);

uint64_t ek_store_thread_failures(const ek_store_thread *thread);

/* Call once it is idle. It frees itself as the loop runs on. */
void ek_store_thread_close(ek_store_thread *thread);

#endif
