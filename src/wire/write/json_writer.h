/* Values as compact JSON. It writes straight into the reply's buffer, since building a jansson tree would take longer
 * than playing a thousand games. */
#ifndef EK_WIRE_WRITE_JSON_WRITER_H
#define EK_WIRE_WRITE_JSON_WRITER_H

#include "base/value.h"

/* Stops early, with the text incomplete, once `out` holds more than `max_size` bytes. */
void ek_write_json(const ek_value *value, size_t max_size, ek_bytes *out);

/* Reals keep every bit. */
void ek_write_exact_json(const ek_value *value, ek_bytes *out);

#endif
