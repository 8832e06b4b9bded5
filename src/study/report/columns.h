/* A report as a flat row. This one table names the CSV columns and the figures that `require` can bound. */
#ifndef EK_STUDY_REPORT_COLUMNS_H
#define EK_STUDY_REPORT_COLUMNS_H

#include "study/report/report.h"

typedef enum {
    EK_COLUMN_TEXT,  /* it cannot be bounded */
    EK_COLUMN_FIXED, /* a number that has no interval, such as a rule or a seed */
    EK_COLUMN_EDGE,
    EK_COLUMN_MISS,
    EK_COLUMN_OUTCOME, /* `index` says which */
    EK_COLUMN_MEASURE  /* likewise, with `part` */
} ek_column_kind;

typedef struct {
    const char *name; /* "method", "edge", "fish.probability", "turns.p90", ... */
    ek_value cell;    /* a scalar; null where the figure is unknown */
    bool is_listed;   /* in CSV. A figure that the reply leaves out is not, but can still be bounded */
    ek_column_kind kind;
    size_t index;
    ek_measure_part part;
} ek_column;

typedef struct {
    ek_column *items; /* in CSV order */
    size_t count;
} ek_columns;

/* They live in `arena`, and borrow the report's text. There are none without memory. */
ek_columns ek_columns_of(const ek_report *report, ek_arena *arena);

#endif
