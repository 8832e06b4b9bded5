/* Evenly spaced numbers, as `7..15` or as an object of from, to and step. A range is counted before it is listed. */
#ifndef EK_WIRE_READ_VALUES_RANGE_H
#define EK_WIRE_READ_VALUES_RANGE_H

#include "wire/read/decoder.h"

typedef struct {
    double from, to, step;
    uint64_t count; /* at least 1 */
} ek_range;

/* Whether `value` was meant as a range, right or wrong. */
bool ek_is_range(const ek_value *value);

/* Reads a range of a numeric rule's values, with both ends within the rule's own bounds. */
bool ek_read_range(ek_decoder *decoder, const ek_rule *rule, const ek_value *value, const char *field, ek_range *range);

/* Narrows a numeric rule's bounds to a range that has no step, and may lack either end. */
bool ek_read_bounds(ek_decoder *decoder, const ek_value *value, const char *field, ek_rule *rule);

/* Whether this is from, to or step. */
bool ek_is_range_part(const char *name);

ek_value ek_range_at(const ek_range *range, uint64_t index);

#endif
