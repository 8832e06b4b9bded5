/* From a request's names and a trial's changes to the game that is played. */
#ifndef EK_STUDY_TRIAL_RESOLVE_H
#define EK_STUDY_TRIAL_RESOLVE_H

#include "study/trial/spec.h"

/* Opens the rules, and resolves the strategies, the objective and the restrictions. They borrow from `arena`. `*setup`
 * is the caller's to free even after a failure. */
bool ek_resolve_game(const ek_request *request, const ek_trial_spec *spec, ek_arena *arena, ek_setup **setup,
                     ek_lineup *lineup, const ek_budget *budget, ek_error *error);

/* Sets `*by` to EK_BY_OUTCOME, a measure, or NULL. */
bool ek_resolve_grouping(const ek_request *request, const ek_setup *setup, const char **by, ek_error *error);

#endif
