/* A report as a flat row. `require` bounds the same names; see quantities.h. */
#ifndef EK_STUDY_REPORT_COLUMNS_H
#define EK_STUDY_REPORT_COLUMNS_H

#include "base/value.h"

typedef struct {
    const char *name;      /* "method", "status", "edge", "fish.probability", "turns.p90", ... */
    const ek_value *value; /* a scalar within the report, or NULL where the figure is unknown */
} ek_column;

/* A measure's columns, such as "turns.mean". */
enum {
    EK_PART_MEAN,
    EK_PART_STDDEV,
    EK_PART_MIN,
    EK_PART_MEDIAN,
    EK_PART_P90,
    EK_PART_MAX,
    EK_PART_SHARE,
    EK_MEASURE_PART_COUNT
};
extern const char *const ek_measure_parts[EK_MEASURE_PART_COUNT];

/* The report's columns in CSV order. The array and the names live in `arena`. A row with an error has none. */
size_t ek_report_columns(const ek_value *report, ek_arena *arena, ek_column **columns);

#endif
