/* Walks every path of each subgame through the turn graph, to find its information sets and its leaves. */
#ifndef EK_EQUILIBRIUM_UNFOLD_H
#define EK_EQUILIBRIUM_UNFOLD_H

#include "engine/players/equilibrium/subgames.h"

/* Fills the rest of `game`, once it has been cut, but for the policies. */
bool eq_unfold(ek_work *work, eq_subgames *game);

#endif
