#ifndef EK_WIRE_READ_DECODE_H
#define EK_WIRE_READ_DECODE_H

#include "wire/wire.h"

/* The game, preset and rules of a request to describe a game; or NULL. `name` is the game that the path names, or
 * NULL where the input must name one or give a script. */
ek_request *ek_decode_game(const char *name, const ek_wire_input *input, const ek_budget *budget, ek_error *error);

#endif
