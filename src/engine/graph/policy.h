/* What `best`, `best:N` and `worst` do. With two sides the payoff is the first side's chance to win less the second's,
 * which each raises or lowers; with any other number it is the chance of the one side that has open choices. */
#ifndef EK_CHAIN_POLICY_H
#define EK_CHAIN_POLICY_H

#include "engine/graph/graph.h"

/* Turns every open choice of `graph` into the draw that its side's strategy makes of it. Gives the option that the side
 * takes when it does not slip, by choice key, in `options`. */
bool ek_policy_find(ek_work *work, const ek_setup *setup, const ek_lineup *lineup, ek_graph *graph, uint32_t **options);

#endif
