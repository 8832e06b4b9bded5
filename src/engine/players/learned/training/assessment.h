/* Measures a replica's strength as it trains. These games teach it nothing. */
#ifndef EK_LEARNED_TRAINING_ASSESSMENT_H
#define EK_LEARNED_TRAINING_ASSESSMENT_H

#include "engine/players/learned/training/self_play.h"

/* Sets a point of its curve: its share of the wins from each seat in turn, against random play in the others. Under an
 * objective it is the first side's mean. */
bool learned_assess_against_random(const learned_course *course, size_t step, learned_replica *replica,
                                   const ek_budget *budget, ek_error *error);

/* Sets `gain` and `rewards`, from pairs of games with the same dice in which it changes places with its halfway self.
 */
bool learned_assess_gain(const learned_course *course, learned_replica *replica, const ek_budget *budget,
                         ek_error *error);

#endif
