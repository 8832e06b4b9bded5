/* CSV that a spreadsheet and a plain parser both read rightly. Whatever a user named stays text. */
#ifndef EK_WIRE_WRITE_CSV_H
#define EK_WIRE_WRITE_CSV_H

#include "base/value.h"

/* What a row has for one of the reply's `varied` labels: its own change, or else what it kept. NULL if unknown. */
const ek_value *ek_row_setting(const ek_value *row, const char *label);

/* Appends a header and a line for each of `rows`, as RFC 4180 has it. It stops early once `out` holds more than
 * `max_size` bytes. */
void ek_write_csv(const ek_value *varied, const ek_value *rows, size_t max_size, ek_bytes *out);

#endif
