/* What the unfinished games could do to a figure. A report's figures describe the games that ended, but a verdict, a
 * target or a check has to hold whatever the others did. Each function gives the figure with its interval widened so.
 *
 * A simulated game that was cut off might yet have had any outcome. One that a solve shows never to end has none, so
 * exact outcomes stand as they are. Neither kind has any known measure, but for a least number of turns. */
#ifndef EK_STUDY_REPORT_JUDGEMENT_UNFINISHED_H
#define EK_STUDY_REPORT_JUDGEMENT_UNFINISHED_H

#include "study/report/evidence.h"

ek_estimate ek_outcome_range(const ek_evidence *evidence, size_t outcome);
ek_estimate ek_edge_range(const ek_evidence *evidence);
ek_estimate ek_measure_range(const ek_evidence *evidence, const char *name, ek_measure_part part);

#endif
