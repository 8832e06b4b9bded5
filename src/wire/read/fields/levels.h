/* A factor's levels: the values to try for one name in `vary`. They are counted before any range is listed. */
#ifndef EK_WIRE_READ_FIELDS_LEVELS_H
#define EK_WIRE_READ_FIELDS_LEVELS_H

#include "wire/read/fields/factors.h"
#include "wire/read/values/range.h"

/* Each item is one value, or a range where its count is not 0. */
typedef struct {
    const ek_value *items;
    ek_range *ranges;
    double count;
} ek_levels;

bool ek_count_levels(ek_decoder *decoder, const ek_factor *factor, ek_levels *found);

/* An axis with a variant for each level. */
bool ek_list_levels(ek_decoder *decoder, const ek_factor *factor, const ek_levels *found, ek_axis *axis);

#endif
