/* Each side's chance to win from every state, found one component at a time, last first. */
#ifndef EK_GRAPH_CHANCES_H
#define EK_GRAPH_CHANCES_H

#include "engine/graph/solve/markov.h"

/* Gives `side_count` chances for each of the chain's targets, or NULL after a failure. */
double *ek_chances_find(ek_work *work, const ek_markov *markov, const ek_endings *endings, size_t side_count);

#endif
