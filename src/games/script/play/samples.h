/* What is learnt of a script from a few turns of random play. They are the same turns each time, and always in Lua. */
#ifndef EK_SCRIPT_SAMPLES_H
#define EK_SCRIPT_SAMPLES_H

#include "engine/game.h"

/* Under random play nothing asks for a view, so a faulty one would pass unseen until a player needs it. This looks at
 * every side's view in the first turns of a game. A fault elsewhere is left for real play, which has its seed. */
bool script_try_views(const ek_setup *setup, const ek_budget *budget, ek_error *error);

/* The mean number of instructions in a turn, with its share of `setup`, and the library's work counted as such. */
bool script_turn_work(const ek_setup *setup, double *instructions, const ek_budget *budget, ek_error *error);

#endif
