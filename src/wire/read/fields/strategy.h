/* `strategy` and `ban`: who plays how. Results last as long as the request, and NULL means that the error is filled. */
#ifndef EK_WIRE_READ_FIELDS_STRATEGY_H
#define EK_WIRE_READ_FIELDS_STRATEGY_H

#include "wire/read/decoder.h"

/* One strategy's name, or an object of them by side. */
const ek_value *ek_read_strategy(ek_decoder *decoder, const ek_value *value, const char *field);

/* A row echoes its changes, so these respell sides and strategies as the game spells them. A name that the game does
 * not know stays as it was typed, for the study to refuse. */
const char *ek_spell_side(ek_decoder *decoder, const char *typed);
const ek_value *ek_spell_strategy(ek_decoder *decoder, const ek_value *typed);

bool ek_read_ban(ek_decoder *decoder, const ek_value *value);

#endif
