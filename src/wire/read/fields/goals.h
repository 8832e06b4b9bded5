/* `target` and `require`: what a designer wants of a game. Outcomes and columns are passed on as typed. */
#ifndef EK_WIRE_READ_FIELDS_GOALS_H
#define EK_WIRE_READ_FIELDS_GOALS_H

#include "wire/read/decoder.h"

bool ek_read_target(ek_decoder *decoder, const ek_value *value);
bool ek_read_require(ek_decoder *decoder, const ek_value *value);

#endif
