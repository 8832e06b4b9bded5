/* Where endless play pays 0, no single change of a pick shows what it would gain: an option that leads round in a
 * circle is worth just what its node already is. So a side with no better option also looks for a trap: a set of nodes
 * that are worse for it than 0, and in which it can keep play by equally good options. Staying there is a strict gain.
 */
#ifndef EK_GRAPH_TRAPS_H
#define EK_GRAPH_TRAPS_H

#include "engine/graph/policy/subgame.h"

/* What rounding in a plain double might pass for a gain. */
#define EK_NOISE 1e-13

/* Two options differ if they are further apart than `share` times the larger of their node's value and `stake`. */
typedef struct {
    double share, stake;
} ek_margin;

static inline double ek_margin_at(ek_margin margin, const ek_subgame *game, uint32_t member) {
    double size = fabs(game->values[member].high);
    return margin.share * (size > margin.stake ? size : margin.stake);
}

/* Has the side with this aim stay in its largest trap, and gives whether there was one. If the raising side has none,
 * the lowering side takes the ways out that show it: they are as good as its picks against the present ones, and also
 * keep any other opponent from stalling. `scratch` has room for every member. */
bool ek_stay_in_trap(ek_subgame *game, int aim, ek_margin margin, uint32_t *scratch);

#endif
