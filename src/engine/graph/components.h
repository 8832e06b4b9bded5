/* The strongly connected components of a graph, in an order that lets them be solved one at a time. */
#ifndef EK_GRAPH_COMPONENTS_H
#define EK_GRAPH_COMPONENTS_H

#include "engine/graph/rows.h"

/* The places from `first` up to `end` in an order of nodes. */
typedef struct {
    uint32_t first, end;
} ek_span;

/* The components of more than one node, in order. Every other node is a component by itself. */
typedef struct {
    ek_span *spans;
    uint32_t count;
} ek_cycles;

typedef struct {
    /* The nodes that the root reaches. Each component's stand together, and edges between components lead forwards;
     * within one, most do. */
    uint32_t *order;
    uint32_t count;
    ek_cycles cycles;
} ek_components;

bool ek_components_find(ek_work *work, const ek_rows *rows, uint32_t root, ek_components *components);
void ek_components_free(ek_work *work, ek_components *components);

/* To walk the components forwards: gives the one that starts at `first`. `passed` counts the cycles, from 0. */
static inline ek_span ek_component_from(const ek_cycles *cycles, uint32_t *passed, uint32_t first) {
    if (*passed < cycles->count && cycles->spans[*passed].first == first) return cycles->spans[(*passed)++];
    return (ek_span){first, first + 1};
}

/* To walk them backwards: gives the one that stops before `end`. */
static inline ek_span ek_component_before(const ek_cycles *cycles, uint32_t *passed, uint32_t end) {
    if (*passed < cycles->count && cycles->spans[cycles->count - 1 - *passed].end == end)
        return cycles->spans[cycles->count - ++*passed];
    return (ek_span){end - 1, end};
}

static inline bool ek_span_holds(ek_span span, uint32_t place) { return place - span.first < span.end - span.first; }

#endif
