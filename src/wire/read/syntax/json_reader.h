/* JSON text into values. jansson parses; this adds bounds, and errors that name a field wherever one is at fault. */
#ifndef EK_WIRE_READ_SYNTAX_JSON_READER_H
#define EK_WIRE_READ_SYNTAX_JSON_READER_H

#include "wire/read/decoder.h"

/* Leaves room for a script's deepest table inside `variants`. */
enum { EK_MAX_JSON_DEPTH = 40 };

/* Parses UTF-8 `text` into the scratch arena, as a value with no parent; or gives NULL. `field` is the field whose
 * value the text is, or NULL for a whole request. */
ek_value *ek_read_json(ek_decoder *decoder, const char *text, const char *field);

#endif
