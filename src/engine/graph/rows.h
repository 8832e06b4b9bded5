/* The edges of a graph, stored row after row, and the way to gather a row. */
#ifndef EK_GRAPH_ROWS_H
#define EK_GRAPH_ROWS_H

#include "engine/graph/wide.h"
#include "engine/graph/work.h"

/* All zeros is empty. A target from `count` up is no row: it lies outside, as an ending does. */
typedef struct {
    uint32_t count, edge_count;
    uint32_t *starts; /* of each row's edges, and then the end of the last */
    uint32_t *targets;
    double *chances;
} ek_rows;

#define EK_EACH_EDGE(edge, rows, row)                                                                                  \
    for (uint32_t edge = (rows)->starts[row], edge##_end = (rows)->starts[(row) + 1]; (edge) < edge##_end; (edge)++)

static inline uint32_t ek_row_length(const ek_rows *rows, uint32_t row) {
    return rows->starts[row + 1] - rows->starts[row];
}

/* The sum of the row's edges to other targets, which is more accurate than 1 less those to itself. */
static inline double ek_chance_to_move_on(const ek_rows *rows, uint32_t row) {
    double elsewhere = 0;
    EK_EACH_EDGE (edge, rows, row) elsewhere += rows->targets[edge] != row ? rows->chances[edge] : 0;
    return elsewhere;
}

/* ek_work_tick for a tight loop over all rows, in either direction: it counts them a few dozen at a time. */
static inline void ek_tick_for_rows(ek_work *work, const ek_rows *rows, uint32_t row) {
    enum { ROWS = 64 };
    if (row % ROWS == ROWS - 1) ek_work_tick(work, ROWS + rows->starts[row + 1] - rows->starts[row + 1 - ROWS]);
}

/* Makes room for one more row of up to `edges` edges, to be written with the next two. */
bool ek_rows_open(ek_work *work, ek_rows *rows, size_t edges);

static inline void ek_rows_put(ek_rows *rows, uint32_t target, double chance) {
    rows->targets[rows->edge_count] = target;
    rows->chances[rows->edge_count++] = chance;
}

static inline void ek_rows_close(ek_rows *rows) { rows->starts[++rows->count] = rows->edge_count; }

void ek_rows_free(ek_work *work, ek_rows *rows); /* leaves them empty */

typedef struct {
    uint32_t target;
    ek_wide chance;
} ek_branch;

/* Branches that wait to become rows. The newest row is finished first. All zeros is empty. */
typedef struct {
    ek_branch *branches;
    uint32_t count;
    uint32_t *slots; /* for merging */
} ek_branches;

static inline bool ek_branches_push(ek_work *work, ek_branches *stack, uint32_t target, double chance) {
    if (!EK_RESERVE(work, stack->branches, stack->count + 1)) return false;
    /* A chance that underflows must stay above 0, so that the game can still go that way. */
    stack->branches[stack->count++] = (ek_branch){target, {chance > 0x1p-1000 ? chance : 0x1p-1000, 0}};
    return true;
}

/* Adds up those branches from `first` on that share a target, which costs each chance two roundings at most. */
bool ek_branches_merge(ek_work *work, ek_branches *stack, uint32_t first);

/* Takes the branches from `first` on off the stack, as a new row. */
bool ek_branches_to_row(ek_work *work, ek_branches *stack, uint32_t first, ek_rows *rows);

void ek_branches_free(ek_work *work, ek_branches *stack);

#endif
