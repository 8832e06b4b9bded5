/* The turns of the games that end. The range comes from the graph's paths, and the mean and spread from the flow, so
 * they count every game, however long; only the distribution is followed step by step. A game's turns are its steps
 * less one, since `begin` is a step. */
#ifndef EK_GRAPH_TURNS_H
#define EK_GRAPH_TURNS_H

#include "engine/graph/measure/distribution.h"

bool ek_measure_turns(const ek_measuring *measuring, ek_measure_figures *figures);

#endif
