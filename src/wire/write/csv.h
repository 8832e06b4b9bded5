/* CSV that a spreadsheet and a plain parser both read rightly. Whatever a user named stays text. */
#ifndef EK_WIRE_WRITE_CSV_H
#define EK_WIRE_WRITE_CSV_H

#include "study/result.h"
#include "wire/write/output.h"

/* Appends a header and a line for each row, as RFC 4180 has it. The columns are those that any row has. */
void ek_write_csv(const ek_row_table *table, ek_output *output);

#endif
