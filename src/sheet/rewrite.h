/* Gives a sheet's text back, with the table as it is now. */
#ifndef EK_SHEET_REWRITE_H
#define EK_SHEET_REWRITE_H

#include "sheet/sheet.h"

/* Appends the user's own text, in which only the cells whose values differ from the sheet's are rewritten. `table` has
 * the sheet's records, in order where they are a list; if it has others, this gives false and appends nothing. */
bool ek_sheet_rewrite(const ek_sheet *sheet, const ek_value *table, ek_bytes *out);

#endif
