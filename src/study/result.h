/* What a study ends with: the document that is sent as JSON, and what CSV and the exit status need beside it. */
#ifndef EK_STUDY_RESULT_H
#define EK_STUDY_RESULT_H

#include "study/report/columns.h"
#include "study/request.h"

/* Rows for CSV. Their columns are worked out on demand, since most replies are never asked for them. */
typedef struct ek_row_table {
    const void *rows;
    size_t row_count;
    size_t key_count; /* the first columns of every row, which say what the row is about */
    /* For the row at `row_count` it gives blank cells in the columns that every row has. */
    ek_columns (*columns)(const struct ek_row_table *table, size_t row, ek_arena *arena);
} ek_row_table;

typedef struct {
    ek_arena arena;
    ek_value *document;
    ek_row_table table; /* only for a task that offers CSV */
    bool misses_checks; /* some `require` is not met */
    ek_value *unmet;    /* a list of sentences on the first few of those, or NULL */
    size_t unmet_left_out;
} ek_result;

/* Adds to `unmet`. `row` is the object of changes that the sentence is about, or NULL. */
void ek_result_add_unmet(ek_result *reply, const ek_value *row, const char *sentence);

/* The same for each of a report's checks that is not met. */
void ek_result_add_unmet_checks(ek_result *reply, const ek_value *row, const ek_report *report);

#endif
