/* `preset` and `rules`. */
#ifndef EK_WIRE_READ_FIELDS_RULES_H
#define EK_WIRE_READ_FIELDS_RULES_H

#include "wire/read/decoder.h"

/* NULL means that the error is filled. */
const ek_preset *ek_read_preset(ek_decoder *decoder, const ek_value *value, const char *field);

/* The rule that a member's name means, whole or before its first dot. An error is on `field`.`typed`. */
const ek_rule *ek_find_rule(ek_decoder *decoder, const char *typed, const char *field, const char **rest);

/* Fills the request's `rules` from an object of them. */
bool ek_read_given_rules(ek_decoder *decoder, const ek_value *rules);

#endif
