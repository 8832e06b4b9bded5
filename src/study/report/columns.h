/* A report as a flat row. `require` bounds the same names; see quantities.h. */
#ifndef EK_STUDY_REPORT_COLUMNS_H
#define EK_STUDY_REPORT_COLUMNS_H

#include "base/value.h"

typedef struct {
    const char *name;      /* "method", "status", "edge", "fish.probability", "turns.p90", ... */
    const ek_value *value; /* a scalar within the report, or NULL where the figure is unknown */
} ek_column;

/* The report's columns in CSV order. The array and the names live in `arena`. A row with an error has none. */
size_t ek_report_columns(const ek_value *report, ek_arena *arena, ek_column **columns);

#endif
