/* `variants`, `vary` and `across`: the rows of a sweep or a tune, and the cases of each row. */
#ifndef EK_WIRE_READ_FIELDS_AXES_H
#define EK_WIRE_READ_FIELDS_AXES_H

#include "wire/read/decoder.h"

/* Fills the request's axes and cases. Any value may be NULL. Rows and cases together are held to the budget's limit. */
bool ek_read_axes(ek_decoder *decoder, const ek_value *variants, const ek_value *vary, const ek_value *across);

#endif
