/* An impact in sentences. */
#ifndef EK_STUDY_IMPACT_SUMMARY_H
#define EK_STUDY_IMPACT_SUMMARY_H

#include "study/tasks/impact/findings.h"

/* Of one rule set: what a side cannot do without, what is never worth taking, and what only looks strong. */
void ek_summarise_impact(const ek_impact_findings *findings, ek_bytes *words);

/* Of several: where an option starts or stops being a must. */
void ek_summarise_impact_rows(const ek_impact_findings *rows, size_t count, ek_bytes *words);

#endif
