/* How far a report is from the request's `target`. */
#ifndef EK_STUDY_REPORT_TARGET_H
#define EK_STUDY_REPORT_TARGET_H

#include "study/report/evidence.h"

/* The request's target, which for a tune is "fair" unless given. */
ek_target ek_target_of(const ek_request *request);

bool ek_target_vet(const ek_request *request, const ek_setup *setup, ek_error *error);

/* These need a target that has passed ek_target_vet. */
ek_estimate ek_miss_estimate(const ek_evidence *evidence);
void ek_put_target(const ek_evidence *evidence, ek_arena *arena, ek_value *report);

/* Whether the games so far leave no real chance that more of them would meet the target. */
bool ek_target_is_out_of_reach(const ek_trial *trial, const ek_tally *tally);

#endif
