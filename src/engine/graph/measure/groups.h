/* Exact figures within groups of games. An outcome or a returned measure belongs to the ending, so those groups are
 * sets of endings. The turns and counters do not, so for them the chain is first extended by their running total. */
#ifndef EK_GRAPH_GROUPS_H
#define EK_GRAPH_GROUPS_H

#include "engine/graph/measure/distribution.h"

/* Fills the groups of `figures`, whose error bound is known. `by` is EK_BY_OUTCOME or a measure. */
bool ek_measure_groups(const ek_measuring *measuring, const char *by, ek_figures *figures);

/* Makes room in `figures` for every measure that the game could have. */
bool ek_make_room_for_measures(const ek_measuring *measuring, ek_figures *figures);

#endif
