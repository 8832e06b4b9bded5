/* Follows probability along the edges that add nothing to a total, until all of it has left by one that does, or
 * reached an ending. Circles of such edges are solved, so it does not matter how long play stays in them. */
#ifndef EK_GRAPH_CLOSURE_H
#define EK_GRAPH_CLOSURE_H

#include "engine/graph/reward/steps.h"
#include "engine/graph/solve/linear_system.h"

/* An amount of probability that takes an edge of the steps' rows. */
typedef struct {
    uint32_t edge;
    double chance;
} ek_departure;

typedef struct {
    ek_work *work;
    ek_departure *departures; /* of the last run */
    size_t departure_count;

    /* The states stand in the order of the components that those edges make. */
    uint32_t *places; /* by state */
    ek_rows rows;     /* by place; an edge that departs has the target `rows.count` plus its index in the steps' rows */
    ek_cycles cycles;
    uint32_t *cycle_of;  /* by place: the index of its cycle plus one, or 0 */
    ek_system **systems; /* by cycle: kept for the large ones, once prepared */
    ek_system shared;    /* for the others */

    double *chances;   /* by place: what has yet to be followed */
    uint64_t *waiting; /* a bit for each place that has some */
    ek_span words;     /* of those bits, outside which there are none */
} ek_closure;

bool ek_closure_open(ek_work *work, const ek_step_rewards *steps, ek_closure *closure);

void ek_closure_add(ek_closure *closure, uint32_t state, double chance);

/* Follows all that has been added. */
bool ek_closure_run(ek_closure *closure);

void ek_closure_close(ek_closure *closure);

#endif
