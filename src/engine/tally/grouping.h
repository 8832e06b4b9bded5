/* How games are grouped by a measure. Each value has a group of its own while there are few. Past that, a group holds a
 * range of values, of the least width among 5, 10, 50, 100, ... that gives few enough. Each width divides the next, so
 * groups only ever merge, and the result does not depend on the order in which the games came. */
#ifndef EK_TALLY_GROUPING_H
#define EK_TALLY_GROUPING_H

#include <stdint.h>

#define EK_BY_OUTCOME "outcome"

enum { EK_MAX_GROUPS = 500 }; /* besides that of the games without the measure */

/* Stands for the value in a game without the measure, and sorts last. */
#define EK_NO_VALUE INT64_MAX

static inline int64_t ek_wider_groups(int64_t width) {
    int64_t leading = width;
    while (leading >= 10) leading /= 10;
    return width * (leading == 1 ? 5 : 2);
}

/* The lowest value of the group that holds `value`. */
static inline int64_t ek_group_start(int64_t value, int64_t width) {
    if (value == EK_NO_VALUE) return value;
    int64_t rest = value % width;
    return value - (rest < 0 ? rest + width : rest);
}

#endif
