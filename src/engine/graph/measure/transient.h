/* Transient analysis: moves the probability of being in each state forward step by step, to see how much ends at each
 * step. */
#ifndef EK_GRAPH_TRANSIENT_H
#define EK_GRAPH_TRANSIENT_H

#include "engine/graph/solve/markov.h"

enum { EK_STEPS_PER_ADVANCE = 8 };

typedef struct {
    const ek_markov *markov;
    double *present;  /* by state */
    double *coming;   /* room for arrivals */
    ek_span *reaches; /* by state, where there are cycles: the span of its edges */
    ek_rows inward;   /* likewise: the edges that lead to each place, in the order of their states */
    bool *awake;      /* by state, where there are none: whether it may hold anything */
    double faint;     /* less than this in a state is dropped */
    ek_span active;   /* the states outside it have nothing */

    /* Of the last advance. */
    double ended[EK_STEPS_PER_ADVANCE];
    double playing; /* in the states afterwards */
} ek_transient;

/* With everything at the beginning. */
bool ek_transient_start(ek_work *work, const ek_markov *markov, ek_transient *transient);

/* Takes EK_STEPS_PER_ADVANCE steps. */
bool ek_transient_advance(ek_work *work, ek_transient *transient);

#endif
