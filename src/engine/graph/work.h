/* What every stage of building and solving shares: memory charged to one account, a count of steps, and the place for
 * an error. Blocks belong to a pool that is freed all at once, so a stage that fails simply returns. */
#ifndef EK_GRAPH_WORK_H
#define EK_GRAPH_WORK_H

#include "base/budget.h"

enum { EK_STEPS_PER_CHECK = 1 << 15 }; /* from 0.05 ms, to about 1 ms where most miss the cache */

typedef struct ek_pool_block {
    _Alignas(16) struct ek_pool_block *previous;
    struct ek_pool_block *next;
    size_t bytes; /* that follow this header */
} ek_pool_block;

typedef struct {
    ek_account account;
    ek_pool_block *blocks;
} ek_pool;

typedef struct {
    ek_pool pool;
    const ek_budget *budget;
    ek_error *error;
    size_t held_elsewhere;
    uint64_t steps, max_steps, next_check;
    uint64_t ticks;       /* since the budget was last checked */
    bool met_fixed_limit; /* one that is no higher in a job */
} ek_work;

/* `held_elsewhere` bytes count towards the limit on a solve, but another account has paid for them. */
ek_work ek_work_open(const ek_budget *budget, size_t held_elsewhere, uint64_t max_steps, ek_error *error);

/* Frees the pool and gives back `succeeded`. An error at a limit gains its remedies here. */
bool ek_work_close(ek_work *work, bool succeeded);

void ek_pool_free(ek_pool *pool);

/* Zeroed room for `count` items, or NULL and an error. */
void *ek_work_alloc(ek_work *work, size_t count, size_t size);

/* Keeps the contents of `block`, which may be NULL, and leaves any new room unset. */
void *ek_work_resize(ek_work *work, void *block, size_t count, size_t size);
void *ek_work_grow(ek_work *work, void *block, size_t count, size_t size); /* to at least `count` */
void ek_work_free(ek_work *work, void *block);                             /* accepts NULL */

static inline void *ek_work_reserve(ek_work *work, void *block, size_t count, size_t size) {
    bool fits = block != NULL && ((const ek_pool_block *)block - 1)->bytes >= count * size;
    return fits ? block : ek_work_grow(work, block, count, size);
}

/* Each sets `array`, and is false after a failure. */
#define EK_ALLOC(work, array, count) (((array) = ek_work_alloc(work, count, sizeof *(array))) != NULL)
#define EK_RESERVE(work, array, count) (((array) = ek_work_reserve(work, array, count, sizeof *(array))) != NULL)
#define EK_TRIM(work, array, count) (((array) = ek_work_resize(work, array, count, sizeof *(array))) != NULL)

bool ek_work_check(ek_work *work);

/* Counts edges visited. False once there have been too many, or the budget says to stop. */
static inline bool ek_work_spend(ek_work *work, uint64_t steps) {
    work->steps += steps;
    return work->steps < work->next_check || ek_work_check(work);
}

void ek_work_poll(ek_work *work);

/* For a long loop that counts its steps elsewhere, or not at all. Checking the budget lets other work have the thread;
 * if the budget says to stop, the next ek_work_spend fails. A tick is about one edge. */
static inline void ek_work_tick(ek_work *work, uint64_t ticks) {
    if ((work->ticks += ticks) >= EK_STEPS_PER_CHECK) ek_work_poll(work);
}

#endif
