#include "engine/graph/rows.h"

#include <string.h>

/* Keeps every index within 30 bits, whatever the limit on memory. */
#define MAX_EDGES ((size_t)1 << 29)

enum { SHORT_ROW = 8 };

bool ek_rows_open(ek_work *work, ek_rows *rows, size_t edges) {
    size_t needed = rows->edge_count + edges;
    if (needed > MAX_EDGES)
        return ek_fail(work->error, EK_BEYOND_LIMIT, NULL, "The game's state graph passes the limit of 2^29 moves.");
    if (!EK_RESERVE(work, rows->starts, rows->count + 2) || !EK_RESERVE(work, rows->targets, needed) ||
        !EK_RESERVE(work, rows->chances, needed))
        return false;
    rows->starts[rows->count] = rows->edge_count;
    return true;
}

void ek_rows_free(ek_work *work, ek_rows *rows) {
    ek_work_free(work, rows->starts);
    ek_work_free(work, rows->targets);
    ek_work_free(work, rows->chances);
    *rows = (ek_rows){0};
}

/* Adds `branch` to the kept branch at `place`, or keeps it as the next one. Gives how many are kept. */
static uint32_t keep(ek_branch *branches, uint32_t kept, uint32_t place, ek_branch branch) {
    if (place == kept) {
        branches[kept] = branch;
        return kept + 1;
    }
    ek_wide_accumulate(&branches[place].chance, branch.chance.high);
    return kept;
}

static uint32_t merge_by_search(ek_branch *branches, uint32_t count) {
    uint32_t kept = 1;
    for (uint32_t i = 1; i < count; i++) {
        uint32_t place = 0;
        while (place < kept && branches[place].target != branches[i].target) place++;
        kept = keep(branches, kept, place, branches[i]);
    }
    return kept;
}

static uint32_t merge_by_hash(ek_work *work, ek_branch *branches, uint32_t count, uint32_t *slots, unsigned bits) {
    uint32_t kept = 0, mask = (UINT32_C(1) << bits) - 1;
    memset(slots, 0xff, sizeof *slots << bits);
    for (uint32_t i = 0; i < count; i++) {
        ek_work_tick(work, 1);
        uint32_t slot = branches[i].target * UINT32_C(0x9e3779b1) >> (32 - bits);
        while (slots[slot] != UINT32_MAX && branches[slots[slot]].target != branches[i].target)
            slot = (slot + 1) & mask;
        if (slots[slot] == UINT32_MAX) slots[slot] = kept;
        kept = keep(branches, kept, slots[slot], branches[i]);
    }
    return kept;
}

bool ek_branches_merge(ek_work *work, ek_branches *stack, uint32_t first) {
    uint32_t count = stack->count - first;
    if (count <= SHORT_ROW) {
        stack->count = first + merge_by_search(stack->branches + first, count);
        return true;
    }
    unsigned bits = 1;
    while (UINT32_C(1) << bits < 2 * count) bits++;
    if (!EK_RESERVE(work, stack->slots, (size_t)1 << bits)) return false;
    stack->count = first + merge_by_hash(work, stack->branches + first, count, stack->slots, bits);
    return true;
}

bool ek_branches_to_row(ek_work *work, ek_branches *stack, uint32_t first, ek_rows *rows) {
    if (!ek_rows_open(work, rows, stack->count - first)) return false;
    for (uint32_t i = first; i < stack->count; i++) {
        const ek_branch *branch = &stack->branches[i];
        ek_rows_put(rows, branch->target, branch->chance.high + branch->chance.low);
    }
    ek_rows_close(rows);
    stack->count = first;
    return true;
}

void ek_branches_free(ek_work *work, ek_branches *stack) {
    ek_work_free(work, stack->branches);
    ek_work_free(work, stack->slots);
    *stack = (ek_branches){0};
}
