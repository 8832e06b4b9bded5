/* The product of a chain and a running total: a state for each state and total, and an ending for each ending and
 * total. It is large, so it is made only to group games by that total, and only for the totals that matter. */
#ifndef EK_GRAPH_PRODUCT_H
#define EK_GRAPH_PRODUCT_H

#include "engine/graph/reward/steps.h"

typedef struct {
    ek_markov markov;   /* with the rewards of the original */
    uint32_t *origins;  /* by ending: the original's */
    int64_t *totals;    /* by ending */
    bool is_complete;   /* no total was left out */
    bool is_open_below; /* some were for being too low */
} ek_product;

/* `finished` is the chance that a game ends. What is left out is far less than a trillionth of that. */
bool ek_product_make(ek_work *work, const ek_step_rewards *steps, double finished, ek_product *product);

#endif
