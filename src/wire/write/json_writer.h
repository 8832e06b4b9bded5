/* Values as compact JSON. It writes straight into the reply's buffer, since building a jansson tree would take longer
 * than playing a thousand games. */
#ifndef EK_WIRE_WRITE_JSON_WRITER_H
#define EK_WIRE_WRITE_JSON_WRITER_H

#include "wire/write/output.h"

/* Stops early, with the text incomplete, where the output says so. */
void ek_write_json(const ek_value *value, ek_output *output);

/* Reals keep every bit. */
void ek_write_exact_json(const ek_value *value, ek_bytes *out);

#endif
