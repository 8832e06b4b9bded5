/* The drama measures by learned chances, in the tally that readings.h describes. */
#ifndef EK_STUDY_TASKS_PROFILE_LEARNED_DRAMA_H
#define EK_STUDY_TASKS_PROFILE_LEARNED_DRAMA_H

#include "study/chances/learned_odds.h"

bool ek_play_learned_drama(const ek_trial *trial, const ek_learned_chances *chances, const ek_odds_quality *quality,
                           const ek_block *block, ek_tally *tally, const ek_budget *budget, ek_error *error);

#endif
