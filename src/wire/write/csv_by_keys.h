/* For ek_wire_encode. */
#ifndef EK_WIRE_WRITE_CSV_BY_KEYS_H
#define EK_WIRE_WRITE_CSV_BY_KEYS_H

#include "base/value.h"

void ek_write_csv_by_keys(const ek_value *varied, const ek_value *rows, size_t max_size, ek_bytes *out);

#endif
