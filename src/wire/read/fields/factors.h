/* A factor is something that a row can change: a rule, a value within a table, the preset or a strategy. */
#ifndef EK_WIRE_READ_FIELDS_FACTORS_H
#define EK_WIRE_READ_FIELDS_FACTORS_H

#include "wire/read/values/members.h"

/* One name in `vary` or in a variant, with whatever was given for it. */
typedef struct {
    ek_change change;      /* without its value */
    const ek_rule *rule;   /* what that value must be; NULL for a preset or a strategy */
    const ek_value *place; /* that the change's path leads to */
    const char *field;
    ek_given given;
} ek_factor;

enum { EK_MAX_FACTORS = 128 };

typedef struct {
    ek_factor factors[EK_MAX_FACTORS];
    size_t count;
} ek_factors;

/* What dots after a table rule's name mean. */
typedef enum {
    EK_DOTS_NEST,          /* the names make a table that replaces it */
    EK_DOTS_LEAD_IN,       /* a path */
    EK_DOTS_LEAD_TO_RANGE, /* a path, perhaps with from, to or step after it */
} ek_dots;

/* Sorts the members of `object` by what they change, in the order in which each is first named. */
bool ek_read_factors(ek_decoder *decoder, const ek_value *object, const char *field, ek_dots dots, ek_factors *factors);

/* The change that sets `factor` to one value. */
bool ek_read_change(ek_decoder *decoder, const ek_factor *factor, const ek_given *given, ek_change *change);

/* Whether two factors change the same thing, or one changes a part of what the other does. */
bool ek_factors_overlap(const ek_factor *one, const ek_factor *other);

#endif
