/* Finds where subgames start, and counts their nodes before any memory is spent on them. */
#ifndef EK_EQUILIBRIUM_CUT_H
#define EK_EQUILIBRIUM_CUT_H

#include "engine/players/equilibrium/subgames.h"

/* Of lotteries within one another in a subgame. It bounds the recursion that walks one. */
enum { EQ_MAX_SUBGAME_DEPTH = 2000 };

/* Sets the `subgame` of each state and view in `game->graph`, and `count` and `nodes`. Refuses a tree that is too
 * large, too deep or endless. */
bool eq_cut(ek_work *work, eq_subgames *game);

#endif
