/* Solves a component (see linear_system.h) by removing its nodes one at a time, and joining whatever led to each to
 * wherever it led. A pivot is the sum of the ways out of its node, never 1 less the chance of staying, so nothing is
 * subtracted (Grassmann, Taksar and Heyman) and accuracy does not depend on how rarely play leaves the component. The
 * next node is the one whose removal joins the fewest pairs, which keeps a sparse graph sparse. */
#ifndef EK_GRAPH_ELIMINATION_H
#define EK_GRAPH_ELIMINATION_H

#include "engine/graph/rows.h"
#include "engine/graph/solve/heap.h"

/* All zeros is ready to start. Its memory serves one component after another. */
typedef struct {
    struct ek_elimination_node *nodes;
    uint32_t *order; /* of removal */
    uint32_t count, removed;
    ek_heap queue;  /* of cost and node */
    uint64_t joins; /* the work so far */

    /* Each node's links stand together in these two, and move to the end when they need more room. */
    uint32_t *targets;
    double *chances;
    size_t room_used;

    struct ek_elimination_source *sources; /* lists of the nodes that have a link to each */
    uint32_t source_count;
    uint32_t *places; /* by node: its place among the links of the node being removed */
    uint32_t *joined; /* by that place: the last node whose own link there has been added to */
    ek_rows inward;   /* by order of removal: the links that led to the node then */
} ek_elimination;

bool ek_elimination_start(ek_work *work, ek_elimination *elimination, const ek_rows *links, const double *exits);

/* Goes on until it is done, `joins` passes `allowance`, or it has outgrown its room. False after a failure. */
bool ek_elimination_continue(ek_work *work, ek_elimination *elimination, uint64_t allowance);

static inline bool ek_elimination_done(const ek_elimination *elimination) {
    return elimination->removed == elimination->count;
}

/* Room for links, which comes to about 200 MiB. It is fixed, so that the method does not depend on the limits. */
enum { EK_ELIMINATION_ROOM = 10000000 };

/* As ek_system_forward and ek_system_backward, once it is done. */
void ek_elimination_forward(ek_work *work, const ek_elimination *elimination, double *vector);
void ek_elimination_backward(ek_work *work, const ek_elimination *elimination, double *vector);

/* The relative error of each result of ek_elimination_forward, in roundings, for exact links and exits. */
double ek_elimination_roundings(const ek_elimination *elimination);

void ek_elimination_free(ek_work *work, ek_elimination *elimination);

bool ek_fail_too_long(ek_error *error);

#endif
