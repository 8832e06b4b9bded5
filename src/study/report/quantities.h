/* Every number that `require` can bound, with its interval, under its CSV column's name. */
#ifndef EK_STUDY_REPORT_QUANTITIES_H
#define EK_STUDY_REPORT_QUANTITIES_H

#include "study/report/evidence.h"

typedef struct {
    const char **names;
    ek_estimate *estimates;
    size_t count;
} ek_quantities;

/* Lives in `arena`. A declared measure that the figures lack is listed with unknown values. */
ek_quantities ek_quantities_list(const ek_evidence *evidence, ek_arena *arena);

/* Whether the name ends as a measure's columns do, such as "lead.mean". */
bool ek_could_be_measure_column(const char *column);

#endif
