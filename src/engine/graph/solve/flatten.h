/* Multiplies out the nodes within turns, once every choice is made. They form a tree, so that makes no more edges than
 * exploring did. */
#ifndef EK_GRAPH_FLATTEN_H
#define EK_GRAPH_FLATTEN_H

#include "engine/graph/graph.h"

/* A row for each state, with an edge for each result of its turn. */
typedef struct {
    ek_rows rows;      /* target `rows.count + n` is ending n */
    uint32_t *rewards; /* by edge, or NULL without counters. Edges with different rewards may share a target */
    double *decisions; /* by state, or NULL */
    uint32_t ending_count;
    uint32_t truncation; /* the ending that stands for what was not followed, or EK_NO_KEY */
    unsigned roundings;  /* at most this many went into any chance */
} ek_turn_graph;

/* Every node of `graph` must be a draw. Its nodes are used up. */
bool ek_graph_flatten(ek_work *work, ek_graph *graph, ek_turn_graph *turns);

#endif
