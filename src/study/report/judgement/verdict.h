/* Whether a game is fair, as a status and in words. */
#ifndef EK_STUDY_REPORT_JUDGEMENT_VERDICT_H
#define EK_STUDY_REPORT_JUDGEMENT_VERDICT_H

#include "study/report/evidence.h"

/* Its summary lives in `arena`. */
ek_verdict ek_judge_fairness(const ek_evidence *evidence, ek_arena *arena);

#endif
