/* A table with a report in each row. Note all the rows, add columns of your own and then these, and fill each row in
 * the same order. */
#ifndef EK_CLI_DRAW_ROWS_COMPARISON_H
#define EK_CLI_DRAW_ROWS_COMPARISON_H

#include "cli/terminal/listing.h"
#include "engine/tally/tally.h"

enum { EK_MOST_COMPARED = EK_MAX_OUTCOMES + 1 };

typedef struct {
    ek_listing listing;
    const char *outcomes[EK_MOST_COMPARED]; /* those that happen in some row */
    ek_bar_part keys[EK_MOST_COMPARED];
    size_t outcome_count, first_outcome_column;
    const ek_value *simulated; /* some row that is, or NULL */
    bool has_exact, has_equilibrium, has_warning;
    bool shows_target; /* not where it only repeats the verdict */
} ek_comparison;

void ek_comparison_note_row(ek_comparison *rows, const ek_value *row);
void ek_comparison_note_rows(ek_comparison *rows, const ek_value *list);
void ek_comparison_add_columns(ek_comparison *rows);
void ek_comparison_add_figures(ek_comparison *rows, const ek_value *row);

/* After the table is printed: which figures are exact, and what had no room. */
void ek_comparison_draw_notes(ek_screen *screen, const ek_comparison *rows);

#endif
