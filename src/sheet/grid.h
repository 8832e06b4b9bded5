/* CSV text as rows of cells, each with its place in the text. libcsv does the parsing. */
#ifndef EK_SHEET_GRID_H
#define EK_SHEET_GRID_H

#include "base/budget.h"
#include "base/text/text.h"

typedef struct {
    const char *text;    /* without its quotes and outer spaces */
    ek_text_span source; /* as it stands between the delimiters */
} ek_cell;

typedef struct ek_grid_row {
    const struct ek_grid_row *next;
    size_t number; /* as a spreadsheet counts them, from 1 */
    size_t count;
    ek_cell cells[];
} ek_grid_row;

/* What reading a table needs at every step. Errors are on `field`, and call the table by the name of its `rule`. */
typedef struct {
    const char *rule, *field;
    ek_arena *scratch; /* for whatever is not needed once the table is read */
    const ek_budget *budget;
    ek_error *error;
} ek_sheet_context;

/* Up to `most_rows` rows that are not blank, in the scratch arena. After a failure `rows` has those before the fault.
 */
bool ek_read_grid(const ek_sheet_context *context, const char *text, char delimiter, size_t most_rows,
                  const ek_grid_row **rows);

/* "" beyond the end of the row. */
const char *ek_cell_text(const ek_grid_row *row, size_t column);

/* "A" for 0, "AA" for 26. */
const char *ek_column_letters(ek_arena *arena, size_t column);

#endif
