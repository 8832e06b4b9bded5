/* Fills the turn graph, breadth first, and gives up early on a game that probes show to be far too large. */
#ifndef EK_EQUILIBRIUM_EXPLORE_H
#define EK_EQUILIBRIUM_EXPLORE_H

#include "engine/players/equilibrium/explore/questions.h"

/* Everything is numbered alike each time. A failure may set `has_loops` in the graph, and is then worth another try
 * with that. The graph lives in the work's pool, but for `scores`, which the caller frees
 * after a failure too. */
bool eq_explore(ek_work *work, const eq_seats *seats, bool has_loops, eq_listener listener, eq_turn_graph *graph);

/* Frees all but the observations and the scores. */
void eq_turn_graph_trim(ek_work *work, eq_turn_graph *graph);

#endif
