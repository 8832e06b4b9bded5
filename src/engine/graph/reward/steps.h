/* A Markov chain whose steps each add a whole number to a total: a Markov reward process. */
#ifndef EK_GRAPH_STEPS_H
#define EK_GRAPH_STEPS_H

#include "engine/graph/solve/markov.h"

typedef struct {
    const char *name;
    const ek_markov *markov;
    const ek_rows *rows; /* its `counted` rows for a counter, and its `states` for the turns */
    int64_t *amounts;    /* by reward; NULL where every step adds 1 */
    int64_t start;       /* the total before the first step */
} ek_step_rewards;

static inline int64_t ek_step_amount(const ek_step_rewards *steps, uint32_t edge) {
    return steps->amounts != NULL ? steps->amounts[steps->markov->rewards[edge]] : 1;
}

#endif
