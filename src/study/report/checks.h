/* A report held against the request's `target` and `require`. */
#ifndef EK_STUDY_REPORT_CHECKS_H
#define EK_STUDY_REPORT_CHECKS_H

#include "study/report/evidence.h"

/* Before any work: refuses names that this setup cannot have. A script's own measures show only in play. */
bool ek_checks_vet(const ek_request *request, const ek_setup *setup, ek_error *error);

/* Adds `target` and `checks`, where the request has them. */
bool ek_put_checks(const ek_evidence *evidence, ek_arena *arena, ek_value *report, ek_error *error);

/* The `status` of a report's target, or of one of its checks. */
ek_standing ek_standing_of(const ek_value *judged);

/* EK_MISSED if any of a report's checks is missed, else EK_UNDECIDED if any is undecided, else EK_MET. */
ek_standing ek_checks_standing(const ek_value *report);

#endif
