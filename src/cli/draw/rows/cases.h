/* The `cases` of rows under `across`. */
#ifndef EK_CLI_DRAW_ROWS_CASES_H
#define EK_CLI_DRAW_ROWS_CASES_H

#include "cli/terminal/screen.h"

/* A line for each of one row's cases; and before that a matrix, where they cross two names. */
void ek_draw_cases(ek_screen *screen, const ek_value *row);

/* A line for each case, and a column for each of the rows, which have these headings. */
void ek_draw_cases_by_row(ek_screen *screen, const ek_value *const *rows, const char *const *headings, size_t count);

#endif
