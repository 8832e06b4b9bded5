/* A game may have states without end and yet all but surely finish among the first few, as when each roll of a die that
 * rolls again is a turn, and the total is in the state. This shows when the states not yet listed no longer matter. */
#ifndef EK_GRAPH_FRONTIER_H
#define EK_GRAPH_FRONTIER_H

#include "engine/graph/explore/targets.h"

/* Far less than an answer needs, so that a game with an end to its states is still explored to that end. */
#define EK_NEGLIGIBLE_FRONTIER 1e-60

/* Between turns, with no target pending: a bound on the chance that a game does not end within the states listed so
 * far, whatever the open choices. */
bool ek_bound_frontier(ek_work *work, const ek_targets *targets, const ek_graph *graph, double *bound);

#endif
