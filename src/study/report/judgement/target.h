/* How far a report is from the request's `target`. */
#ifndef EK_STUDY_REPORT_JUDGEMENT_TARGET_H
#define EK_STUDY_REPORT_JUDGEMENT_TARGET_H

#include "study/report/evidence.h"

bool ek_target_vet(const ek_request *request, const ek_setup *setup, ek_error *error);

/* These need a target that has passed ek_target_vet. */
ek_estimate ek_miss_estimate(const ek_evidence *evidence);
ek_estimate ek_miss_range(const ek_evidence *evidence); /* allowing for the unfinished games */
ek_target_result ek_judge_target(const ek_evidence *evidence);

/* Whether the games so far leave no real chance that more of them would meet the target. */
bool ek_target_is_out_of_reach(const ek_request *request, const ek_setup *setup, const ek_tally *tally);

#endif
