/* Outcomes and measures with their intervals: of all games, and of each group. */
#ifndef EK_STUDY_REPORT_BREAKDOWN_H
#define EK_STUDY_REPORT_BREAKDOWN_H

#include "study/report/evidence.h"

/* These live in `arena`, and borrow from the evidence's setup and figures. */
ek_breakdown ek_break_down(const ek_evidence *evidence, ek_arena *arena);
void ek_fill_groups(const ek_evidence *evidence, ek_report *report, ek_arena *arena);

#endif
