/* Runs work on libuv's worker pool, `workers` slices at once. A unit that outlasts its slice is paused at a budget
 * check and keeps its thread meanwhile, so spare threads are made as they are needed. run_queue.h has the policy. libuv
 * sizes its pool once, so a process has one number of workers. */
#ifndef EK_RUNTIME_POOL_THREAD_POOL_H
#define EK_RUNTIME_POOL_THREAD_POOL_H

#include <uv.h>

#include "runtime/pool/work.h"

typedef struct ek_thread_pool ek_thread_pool;

typedef struct {
    unsigned workers;
    const ek_memory *memory;            /* the shared memory that the work uses, or NULL */
    void (*on_finished)(void *context); /* called under the pool's lock, so it should only wake someone */
    void *context;
} ek_thread_pool_options;

/* Call these two on the loop's thread. Any thread may call the rest. */
ek_thread_pool *ek_thread_pool_new(uv_loop_t *loop, const ek_thread_pool_options *options, ek_error *error);

/* Call once all work has finished. The pool frees itself as the loop runs on. */
void ek_thread_pool_close(ek_thread_pool *pool);

void ek_thread_pool_add(ek_thread_pool *pool, ek_work *work);

/* Ends work that was added with `reason`, unless it has ended. */
void ek_thread_pool_cancel(ek_thread_pool *pool, ek_work *work, const ek_error *reason);

/* Gives free workers whatever has become ready outside the pool. */
void ek_thread_pool_dispatch(ek_thread_pool *pool);

/* Cancels the work that is past its time limit and is not running. Running work watches its own. */
void ek_thread_pool_expire(ek_thread_pool *pool);

/* Moves the work that has finished to the end of `finished`. */
void ek_thread_pool_collect(ek_thread_pool *pool, ek_work_list *finished);

typedef struct {
    unsigned workers, busy_threads, paused_threads;
    double busy_seconds;
    uint64_t games_played;
} ek_thread_pool_figures;

ek_thread_pool_figures ek_thread_pool_measure(ek_thread_pool *pool);

#endif
