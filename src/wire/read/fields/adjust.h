/* `adjust`: the rules, and the values within tables, that a tune may move. */
#ifndef EK_WIRE_READ_FIELDS_ADJUST_H
#define EK_WIRE_READ_FIELDS_ADJUST_H

#include "wire/read/decoder.h"

/* Call it once the request has its rules and its cases. With NULL it lists all that a tune may move. */
bool ek_read_adjust(ek_decoder *decoder, const ek_value *adjust);

#endif
