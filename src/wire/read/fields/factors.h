/* A factor is something that a row can change: a rule, the preset or a strategy. */
#ifndef EK_WIRE_READ_FIELDS_FACTORS_H
#define EK_WIRE_READ_FIELDS_FACTORS_H

#include "wire/read/values/members.h"

/* One name in `vary` or in a variant, with whatever was given for it. */
typedef struct {
    ek_change change; /* without its value */
    const ek_rule *rule;
    const char *field;
    ek_given given;
} ek_factor;

enum { EK_MAX_FACTORS = 64 };

typedef struct {
    ek_factor factors[EK_MAX_FACTORS];
    size_t count;
} ek_factors;

/* Sorts the members of `object` by what they change, in the order in which each is first named. */
bool ek_read_factors(ek_decoder *decoder, const ek_value *object, const char *field, ek_factors *factors);

/* The change that sets `factor` to one value. */
bool ek_read_change(ek_decoder *decoder, const ek_factor *factor, const ek_given *given, ek_change *change);

#endif
