/* The values that one measure took in a set of games. */
#ifndef EK_TALLY_HISTOGRAM_H
#define EK_TALLY_HISTOGRAM_H

#include <stdbool.h>

#include "base/random.h"

enum { EK_MAX_VALUES = 10000 }; /* in one distribution */

typedef struct {
    int64_t value;
    uint64_t count;
} ek_bin;

/* All zeros is empty. */
typedef struct {
    ek_int128 sum;
    ek_uint128 sum_of_squares;
    uint64_t count;
    int64_t max;
    ek_bin *bins; /* the lowest EK_MAX_VALUES values, ascending; the rest of `count` is the tail */
    size_t bin_count, bin_capacity;
    bool is_counter; /* it holds only the games that counted it; the other finished games have 0 */
} ek_measure_tally;

/* Both are false without memory. `games` is at least 1, and ascending values are the quickest. */
bool ek_histogram_add(ek_measure_tally *measure, int64_t value, uint64_t games);
bool ek_histogram_merge(ek_measure_tally *into, const ek_measure_tally *from);

void ek_histogram_free(ek_measure_tally *measure);

#endif
