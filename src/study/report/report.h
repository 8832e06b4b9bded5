/* The report: one shape for every game and both methods. */
#ifndef EK_STUDY_REPORT_REPORT_H
#define EK_STUDY_REPORT_REPORT_H

#include "study/report/evidence.h"

/* The report lives in `arena`. It fails where `require` names a measure that no game had. */
ek_value *ek_report_write(const ek_evidence *evidence, ek_arena *arena, ek_error *error);

/* Adds `rules` and `strategy`, with which most replies go on. */
void ek_put_rules_and_strategy(ek_arena *arena, ek_value *reply, const ek_setup *setup, const ek_lineup *lineup);

/* Adds `[low, high]`. An open end is null. */
void ek_put_interval(ek_arena *arena, ek_value *parent, const char *name, ek_estimate estimate);

/* The name of an outcome, or "unfinished" for the setup's `outcome_count`. */
const char *ek_outcome_name(const ek_setup *setup, size_t outcome);

#endif
