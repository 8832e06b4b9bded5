/* Splits the endings that play reaches into groups, each of which gets figures of its own. */
#ifndef EK_GRAPH_PARTITION_H
#define EK_GRAPH_PARTITION_H

#include "engine/graph/measure/distribution.h"

#define EK_NO_GROUP UINT32_MAX

/* For an ending that is to be in no group. */
#define EK_LEFT_OUT INT64_MIN

typedef struct {
    int64_t value;
    double chance;           /* above 0 */
    const uint32_t *endings; /* ascending */
    uint32_t ending_count;
} ek_ending_group;

typedef struct {
    ek_ending_group *groups; /* ascending */
    uint32_t count;
    int64_t width;
    uint32_t *group_of; /* by ending, or EK_NO_GROUP */
} ek_partition;

/* Groups the endings by their `values`, as tally/grouping.h says. With NULL, all are in one group. */
bool ek_partition_endings(const ek_measuring *measuring, const int64_t *values, ek_partition *partition);

#endif
