/* A quick way to tell that a game has far too many states to explore. */
#ifndef EK_STUDY_TRIAL_SIZE_H
#define EK_STUDY_TRIAL_SIZE_H

#include "study/trial/diagnosis.h"

/* Whether play that needs no preparation meets more than `states` states, beyond doubt. False where it cannot tell
 * within a tenth of the `games` that are to be played anyway, and on any fault, which exploring will meet too. */
bool ek_has_more_states(ek_diagnosis play, uint64_t states, uint64_t games, const ek_budget *budget);

#endif
