/* `preset`, `rules` and `tables`. */
#ifndef EK_WIRE_READ_FIELDS_RULES_H
#define EK_WIRE_READ_FIELDS_RULES_H

#include "wire/read/decoder.h"

/* NULL means that the error is filled. */
const ek_preset *ek_read_preset(ek_decoder *decoder, const ek_value *value, const char *field);

/* The rule that a member's name means, whole or before its first dot. An error is on `field`.`typed`. */
const ek_rule *ek_find_rule(ek_decoder *decoder, const char *typed, const char *field, const char **rest);

/* What a row's `changes` call the rule, or a path into it: `name`, with "rules." before it where that is needed. */
const char *ek_rule_label(ek_decoder *decoder, const ek_rule *rule, const char *name);

/* These add to the request's `rules`. */
bool ek_read_given_rules(ek_decoder *decoder, const ek_value *rules);
bool ek_read_tables(ek_decoder *decoder, const ek_value *tables);

#endif
