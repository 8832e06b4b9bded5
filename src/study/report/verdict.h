/* Whether a game is fair, as a status and in words. */
#ifndef EK_STUDY_REPORT_VERDICT_H
#define EK_STUDY_REPORT_VERDICT_H

#include "study/report/evidence.h"

void ek_put_verdict(const ek_evidence *evidence, ek_arena *arena, ek_value *report);

#endif
