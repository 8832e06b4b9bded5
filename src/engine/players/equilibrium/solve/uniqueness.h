/* Whether other equilibria could lead to other games than those of the policies found. */
#ifndef EK_EQUILIBRIUM_UNIQUENESS_H
#define EK_EQUILIBRIUM_UNIQUENESS_H

#include "engine/players/equilibrium/subgames.h"

/* `values` are by subgame. It can tell only where all the subgames that play reaches are small; in doubt, it says no.
 */
bool eq_check_uniqueness(ek_work *work, const eq_subgames *game, const double *values, bool *unique);

/* Whether all games take the same number of turns. */
bool eq_check_lengths(ek_work *work, const eq_subgames *game, bool *same);

#endif
