/* Lets one game's worth of probability flow from the beginning through the components, in order, to where it ends. That
 * gives the chance of every ending at once, however many there are, and the mean and spread of the turns with it. */
#ifndef EK_GRAPH_FLOW_H
#define EK_GRAPH_FLOW_H

#include "engine/graph/solve/markov.h"

/* Sums over the ways to arrive somewhere. With T the steps taken so far, they are weighted by 1, T and T(T + 1)/2: one
 * more step then only adds each to the next, and nothing is subtracted. */
enum { EK_CHANCE, EK_STEPS, EK_STEP_PAIRS, EK_MOMENT_COUNT };

typedef struct {
    double moments[EK_MOMENT_COUNT];
} ek_arrivals;

typedef struct {
    double endless;
    ek_arrivals *endings;
    double misplaced; /* a proven bound on the sum of the errors in `endless` and in every ending's chance */
    double truncated; /* a bound on the part of `endless` that was merely not followed */
    double decisions; /* where the chain counts them */
} ek_flow;

/* Without `with_steps`, only EK_CHANCE is found. */
bool ek_flow_find(ek_work *work, const ek_markov *markov, bool with_steps, ek_flow *flow);

#endif
