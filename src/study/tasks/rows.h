/* Rows of reports in a reply, as JSON and as CSV. */
#ifndef EK_STUDY_TASKS_ROWS_H
#define EK_STUDY_TASKS_ROWS_H

#include "base/text/map.h"
#include "study/result.h"
#include "study/tasks/cases.h"

typedef struct {
    const ek_value *changes; /* an object, by label */
    const char *description; /* or NULL */
    const ek_report *report; /* or NULL, with a `fault` */
    const char *fault;
} ek_row;

/* All of it lives in the reply's arena. */
typedef struct {
    ek_result *reply;
    const ek_game *game;
    ek_value *varied; /* a list of the labels that differ between rows */
    ek_value *keys;   /* those and the cases' labels, which CSV has columns for */
    ek_text_map labels;
    ek_row *rows;
    size_t count;
    bool has_descriptions;
    bool lists_every_case; /* in CSV, rather than only the worst; it needs room for them */
} ek_rows;

/* With room for `capacity` rows, which become the reply's table. It notes the labels of the request's axes. NULL
 * without memory. */
ek_rows *ek_rows_new(ek_result *reply, const ek_request *request, size_t capacity);

/* Adds a row, and its object to `list`, which it gives. `fault` counts only where there is no report. */
ek_value *ek_rows_add(ek_rows *rows, ek_value *list, const ek_plan *plan, const ek_case_results *results,
                      const char *description, const ek_error *fault);

/* Adds the spec's changes as an object, by label. */
ek_value *ek_put_changes(ek_arena *arena, ek_value *parent, const char *name, const ek_trial_spec *spec);

/* Adds the members of the worst case's report, and under `across` that case's changes and all the `cases`. */
void ek_put_cases(ek_arena *arena, ek_value *row, const ek_plan *plan, const ek_case_results *results);

#endif
