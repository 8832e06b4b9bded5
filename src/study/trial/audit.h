/* Looks for what may make a trial's result misleading. */
#ifndef EK_STUDY_TRIAL_AUDIT_H
#define EK_STUDY_TRIAL_AUDIT_H

#include "study/trial/trial.h"

/* Adds to the trial's warnings, once its players are prepared or its graph is solved. `notices` are those of the games
 * played, or 0. */
bool ek_trial_audit(ek_trial *trial, unsigned notices, const ek_budget *budget, ek_error *error);

/* What a trial's graph has to be built for, so that it can be audited. */
unsigned ek_audit_chain_uses(const ek_trial *trial);

#endif
