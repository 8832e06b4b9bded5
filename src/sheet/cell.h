/* One cell's text as a value of its column's type, and back again in the file's own manner. */
#ifndef EK_SHEET_CELL_H
#define EK_SHEET_CELL_H

#include "sheet/schema.h"

typedef struct {
    char delimiter;
    char decimal_mark; /* 0 where the file's numbers do not show it, or disagree */
} ek_sheet_dialect;

/* Puts the value under the column's name. Where the text is no such value it gives the cause, as a sentence in `arena`;
 * else NULL. */
const char *ek_read_cell(ek_sheet_dialect dialect, const ek_sheet_column *column, const char *text, ek_arena *arena,
                         ek_value *record);

/* Appends `value` as a cell that replaces one whose text was `before`. */
void ek_write_cell(ek_sheet_dialect dialect, const ek_value *value, const char *before, bool quoted, ek_bytes *out);

#endif
