/* `variants` and `vary`: the rows of a sweep or a tune. */
#ifndef EK_WIRE_READ_FIELDS_AXES_H
#define EK_WIRE_READ_FIELDS_AXES_H

#include "wire/read/decoder.h"

/* Fills the request's axes. Either value may be NULL. The rows are counted, and held to the budget's limit, before any
 * range is listed. */
bool ek_read_axes(ek_decoder *decoder, const ek_value *variants, const ek_value *vary);

#endif
