/* Looks for what may make a trial's result misleading. */
#ifndef EK_STUDY_TRIAL_AUDIT_H
#define EK_STUDY_TRIAL_AUDIT_H

#include "study/trial/trial.h"

/* Adds to the trial's warnings, once its players are prepared or its graph is solved. `notices` are those of the games
 * played, or 0. */
bool ek_trial_audit(ek_trial *trial, unsigned notices, const ek_budget *budget, ek_error *error);

#endif
