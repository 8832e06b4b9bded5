/* The trial whose result is an ek_report: by a proof, by a solver, or by playing games, as the spec's method says. */
#ifndef EK_STUDY_TRIAL_REPORT_TRIAL_H
#define EK_STUDY_TRIAL_REPORT_TRIAL_H

#include "study/trial/trial.h"

extern const ek_trial_type ek_report_trial;

/* Makes the report the whole of the reply. */
void ek_reply_with_report(const ek_request *request, const ek_report *report, ek_result *reply);

#endif
