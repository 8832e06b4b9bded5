/* A report held against the request's `require`. */
#ifndef EK_STUDY_REPORT_JUDGEMENT_CHECKS_H
#define EK_STUDY_REPORT_JUDGEMENT_CHECKS_H

#include "study/report/evidence.h"

/* Before any work: refuses names that are not among a blank report's columns. A script's own measures show only in
 * play. */
bool ek_checks_vet(const ek_evidence *evidence, const ek_report *blank, ek_arena *arena, ek_error *error);

/* Fills the checks of a report that is otherwise whole. It fails where one names a measure that no game had. */
bool ek_judge_checks(const ek_evidence *evidence, ek_report *report, ek_arena *arena, ek_error *error);

#endif
