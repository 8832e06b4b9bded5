#include "engine/graph/work.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/text/text.h"

enum { SMALL_BLOCK_BYTES = 1 << 20, HUGE_BLOCK_BYTES = 4 << 20 };

ek_work ek_work_open(const ek_budget *budget, size_t held_elsewhere, uint64_t max_steps, ek_error *error) {
    ek_work work = {
        .pool.account = ek_account_open(budget, budget->limits.solve_bytes, "An exact solve"),
        .budget = budget,
        .error = error,
        .held_elsewhere = held_elsewhere,
        .max_steps = max_steps == 0 ? UINT64_MAX - 1 : max_steps,
    };
    work.pool.account.held += held_elsewhere;
    return work;
}

void ek_pool_free(ek_pool *pool) {
    while (pool->blocks != NULL) {
        ek_pool_block *block = pool->blocks;
        pool->blocks = block->next;
        ek_account_free(&pool->account, block, sizeof *block + block->bytes);
    }
    ek_account_close(&pool->account);
}

bool ek_work_close(ek_work *work, bool succeeded) {
    work->pool.account.held -= work->held_elsewhere;
    ek_pool_free(&work->pool);
    if (succeeded || work->error->code != EK_BEYOND_LIMIT) return succeeded;
    ek_budget budget = *work->budget;
    if (work->met_fixed_limit) budget.limits.remedies = 0;
    return ek_offer_remedies(&budget, EK_TRY_SIMULATE, work->error);
}

/* A large graph is read in no order, and with small pages most of that time goes on translating addresses. The advice
 * covers every page of the block, since realloc cannot move a mapping that is split. */
static void ask_for_huge_pages(ek_pool_block *block) {
    size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - before, before + malloc_usable_size(block), MADV_HUGEPAGE);
}

/* Points the block's neighbours at it, and gives its contents. */
static void *link_block(ek_pool *pool, ek_pool_block *block) {
    *(block->previous != NULL ? &block->previous->next : &pool->blocks) = block;
    if (block->next != NULL) block->next->previous = block;
    if (block->bytes >= HUGE_BLOCK_BYTES) ask_for_huge_pages(block);
    return block + 1;
}

void *ek_work_alloc(ek_work *work, size_t count, size_t size) {
    ek_pool_block *block = ek_account_alloc(&work->pool.account, 1, sizeof *block + count * size, work->error);
    if (block == NULL) return NULL;
    *block = (ek_pool_block){.next = work->pool.blocks, .bytes = count * size};
    return link_block(&work->pool, block);
}

void *ek_work_resize(ek_work *work, void *contents, size_t count, size_t size) {
    ek_pool_block *old = contents != NULL ? (ek_pool_block *)contents - 1 : NULL;
    size_t old_bytes = old != NULL ? sizeof *old + old->bytes : 0;
    ek_pool_block *block =
        ek_account_resize(&work->pool.account, old, old_bytes, sizeof *block + count * size, work->error);
    if (block == NULL) return NULL;
    if (old_bytes == 0) *block = (ek_pool_block){.next = work->pool.blocks};
    block->bytes = count * size;
    return link_block(&work->pool, block);
}

void *ek_work_grow(ek_work *work, void *contents, size_t count, size_t size) {
    /* Spare room is charged too, so large arrays take little of it. */
    size_t spare = count * size < SMALL_BLOCK_BYTES ? count + 64 : count / 8;
    return ek_work_resize(work, contents, count + spare, size);
}

void ek_work_free(ek_work *work, void *contents) {
    if (contents == NULL) return;
    ek_pool_block *block = (ek_pool_block *)contents - 1;
    *(block->previous != NULL ? &block->previous->next : &work->pool.blocks) = block->next;
    if (block->next != NULL) block->next->previous = block->previous;
    ek_account_free(&work->pool.account, block, sizeof *block + block->bytes);
}

bool ek_work_check(ek_work *work) {
    if (work->steps > work->max_steps)
        return ek_fail(work->error, EK_BEYOND_LIMIT, NULL, "An exact solve would pass its limit of %s steps.",
                       ek_grouped(work->max_steps).text);
    bool near_limit = work->max_steps - work->steps < EK_STEPS_PER_CHECK;
    work->next_check = near_limit ? work->max_steps + 1 : work->steps + EK_STEPS_PER_CHECK;
    return ek_budget_check(work->budget, work->error);
}

void ek_work_poll(ek_work *work) {
    work->ticks = 0;
    ek_error unused;
    if (!ek_budget_check(work->budget, &unused)) work->next_check = 0;
}
