/* Finds a game's graph by listing the turn of every state, in the order that the states are found. */
#ifndef EK_GRAPH_EXPLORE_H
#define EK_GRAPH_EXPLORE_H

#include "engine/graph/chain.h"
#include "engine/graph/graph.h"

/* Fills `graph`, which starts as all zeros. */
bool ek_graph_explore(ek_work *work, const ek_setup *setup, const ek_lineup *lineup, const ek_chain_options *options,
                      ek_graph *graph);

#endif
