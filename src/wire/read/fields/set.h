/* `set`: changes values within table rules, and keeps the rest. */
#ifndef EK_WIRE_READ_FIELDS_SET_H
#define EK_WIRE_READ_FIELDS_SET_H

#include "wire/read/decoder.h"

/* Changes the request's `rules`. */
bool ek_read_set(ek_decoder *decoder, const ek_value *set);

#endif
