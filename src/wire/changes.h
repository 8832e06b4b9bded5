/* What a request can set and a sweep can change: the preset, the strategy and the rules. */
#ifndef EK_WIRE_CHANGES_H
#define EK_WIRE_CHANGES_H

#include "wire/members.h"

/* These give NULL with the error filled. */
const ek_preset *ek_read_preset(ek_decoder *decoder, const ek_value *value, const char *field);
const ek_value *ek_read_strategy(ek_decoder *decoder, const ek_value *value, const char *field);

/* The rule that a member's name means, whole or before its first dot. An error is on `field`.`typed`. */
const ek_rule *ek_find_rule(ek_decoder *decoder, const char *typed, const char *field, const char **rest);

/* Fills the request's `rules` from an object of them. */
bool ek_read_given_rules(ek_decoder *decoder, const ek_value *rules);

/* One name in `vary` or in a variant, with whatever was given for it. */
typedef struct {
    ek_change change; /* without its value */
    const ek_rule *rule;
    const char *field;
    ek_given given;
} ek_knob;

enum { EK_MAX_KNOBS = 64 };

typedef struct {
    ek_knob knobs[EK_MAX_KNOBS];
    size_t count;
} ek_knobs;

/* Sorts the members of `object` by what they change, in the order in which each is first named. */
bool ek_read_knobs(ek_decoder *decoder, const ek_value *object, const char *field, ek_knobs *knobs);

/* The change that sets `knob` to one value. */
bool ek_read_change(ek_decoder *decoder, const ek_knob *knob, const ek_given *given, ek_change *change);

#endif
