/* A rule's value as typed, turned into the kind that its declaration asks for. */
#ifndef EK_WIRE_READ_VALUES_RULE_VALUE_H
#define EK_WIRE_READ_VALUES_RULE_VALUE_H

#include "wire/read/values/members.h"

/* The checked value, or a null for the default. It is put in the request's arena, under the rule's name unless
 * `parent` is NULL. NULL means that the error is filled. */
const ek_value *ek_read_rule_value(ek_decoder *decoder, const ek_rule *rule, const ek_given *given, const char *field,
                                   ek_value *parent);

#endif
