/* Solves a component (see system.h) by removing its nodes one at a time, and joining whatever led to each to wherever
 * it led. A pivot is the sum of the ways out of its node, never 1 less the chance of staying, so nothing is subtracted
 * (Grassmann, Taksar and Heyman) and accuracy does not depend on how rarely play leaves the component. The next node
 * is the one whose removal joins the fewest pairs, which keeps a sparse graph sparse. */
#ifndef EK_CHAIN_ELIMINATION_H
#define EK_CHAIN_ELIMINATION_H

#include "engine/chain/rows.h"

/* All zeros is ready to start. Its memory serves one component after another. */
typedef struct {
    struct ek_elimination_node *nodes;
    uint32_t *order; /* of removal */
    uint32_t count, removed;
    struct ek_elimination_link *links;
    uint32_t link_count;
    uint32_t *slots; /* finds a link by its two ends */
    unsigned slot_bits;
    uint64_t *queue; /* a heap of cost and node */
    uint32_t queued;
    uint32_t *onward;      /* the links out of the node being removed */
    uint64_t joins;        /* the work so far */
    uint64_t rows_changed; /* summed over the removals */
} ek_elimination;

bool ek_elimination_start(ek_work *work, ek_elimination *elimination, const ek_rows *links, const double *exits);

/* Goes on until it is done, `joins` passes `allowance`, or it has outgrown its room. False after a failure. */
bool ek_elimination_continue(ek_work *work, ek_elimination *elimination, uint64_t allowance);

static inline bool ek_elimination_done(const ek_elimination *elimination) {
    return elimination->removed == elimination->count;
}

/* Whether this many links are past the room that an elimination may take. */
bool ek_elimination_outgrown(uint64_t link_count);

/* As ek_system_forward and ek_system_backward, once it is done. */
void ek_elimination_forward(const ek_elimination *elimination, double *vector);
void ek_elimination_backward(const ek_elimination *elimination, double *vector);

/* The relative error of each result of ek_elimination_forward, in roundings, for exact links and exits. */
double ek_elimination_roundings(const ek_elimination *elimination);

void ek_elimination_free(ek_work *work, ek_elimination *elimination);

bool ek_fail_too_long(ek_error *error);

#endif
