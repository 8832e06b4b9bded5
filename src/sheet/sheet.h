/* A table rule read from a spreadsheet's CSV. It remembers where each value stood, so that the user's own text can be
 * given back with only the changed cells touched. */
#ifndef EK_SHEET_SHEET_H
#define EK_SHEET_SHEET_H

#include "sheet/cell.h"
#include "sheet/grid.h"

enum { EK_MOST_SHEET_CELLS = 200000 };

/* The cell of a column that the game uses. */
typedef struct {
    const ek_sheet_column *column;
    size_t place; /* in the row, from 0 */
    ek_cell cell; /* beyond the row's last text, its source is empty and stands just after that */
} ek_sheet_cell;

typedef struct {
    size_t number, width;       /* its row in the file, and the cells up to its last text */
    const ek_sheet_cell *cells; /* from left to right */
} ek_sheet_row;

/* Never changes once read, so threads share it. */
typedef struct ek_sheet {
    const char *rule;
    const char *text;
    const ek_value *table;
    const ek_value *unused; /* a list of texts: the headings of columns, and "row 12", that the game does not use */
    ek_sheet_dialect dialect;
    const ek_sheet_row *rows; /* one for each of the table's records */
    size_t cells_per_row;
} ek_sheet;

/* `model` is the rule's default, past ek_holds_records; it and the rule's name must outlive the sheet, which lives in
 * `arena`. `text` is UTF-8. NULL means that the error is filled. */
const ek_sheet *ek_read_sheet(const ek_sheet_context *context, const char *text, const ek_value *model,
                              ek_arena *arena);

#endif
