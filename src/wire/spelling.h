/* A row echoes its changes, so sides and strategies in them are respelt as the game spells them. A name that the game
 * does not know stays as it was typed, for the study to refuse. Results last as long as the request; NULL is failure.
 */
#ifndef EK_WIRE_SPELLING_H
#define EK_WIRE_SPELLING_H

#include "wire/decoder.h"

const char *ek_spell_side(ek_decoder *decoder, const char *typed);

/* One strategy's name, or an object of them by side. */
const ek_value *ek_spell_strategy(ek_decoder *decoder, const ek_value *typed);

#endif
