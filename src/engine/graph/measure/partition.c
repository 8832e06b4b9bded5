#include "engine/graph/measure/partition.h"

#include <string.h>

static int64_t value_of(const ek_measuring *measuring, const int64_t *values, uint32_t ending) {
    if (!measuring->markov->ending_reached[ending]) return EK_LEFT_OUT;
    if (values == NULL) return 0;
    return ek_ending_chance(measuring, ending) > 0 ? values[ending] : EK_LEFT_OUT;
}

/* The place of the group with this value, or where it belongs. */
static uint32_t place_of(const ek_partition *partition, int64_t value) {
    uint32_t low = 0, high = partition->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (partition->groups[middle].value < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* False if there are too many at this width. */
static bool list_groups(const ek_measuring *measuring, const int64_t *values, ek_partition *partition) {
    ek_ending_group *groups = partition->groups;
    partition->count = 0;
    for (uint32_t ending = 0; ending < measuring->markov->ending_count; ending++) {
        ek_work_tick(measuring->work, 8);
        int64_t value = value_of(measuring, values, ending);
        if (value == EK_LEFT_OUT) continue;
        value = ek_group_start(value, partition->width);
        uint32_t place = place_of(partition, value);
        if (place == partition->count || groups[place].value != value) {
            memmove(groups + place + 1, groups + place, (partition->count++ - place) * sizeof *groups);
            groups[place] = (ek_ending_group){.value = value};
            if (partition->count > EK_MAX_GROUPS && groups[EK_MAX_GROUPS].value != EK_NO_VALUE) return false;
        }
        groups[place].ending_count++;
    }
    return true;
}

static bool fill_groups(const ek_measuring *measuring, const int64_t *values, ek_partition *partition) {
    uint32_t ending_count = measuring->markov->ending_count, *members, next[EK_MAX_GROUPS + 2], placed = 0;
    if (!EK_ALLOC(measuring->work, members, ending_count) ||
        !EK_ALLOC(measuring->work, partition->group_of, ending_count))
        return false;
    for (uint32_t group = 0; group < partition->count; placed += partition->groups[group++].ending_count) {
        partition->groups[group].endings = &members[placed];
        next[group] = placed;
    }
    for (uint32_t ending = 0; ending < ending_count; ending++) {
        ek_work_tick(measuring->work, 8);
        int64_t value = value_of(measuring, values, ending);
        uint32_t group =
            value == EK_LEFT_OUT ? EK_NO_GROUP : place_of(partition, ek_group_start(value, partition->width));
        partition->group_of[ending] = group;
        if (group >= partition->count) continue;
        members[next[group]++] = ending;
        partition->groups[group].chance += ek_ending_chance(measuring, ending);
    }
    return true;
}

bool ek_partition_endings(const ek_measuring *measuring, const int64_t *values, ek_partition *partition) {
    *partition = (ek_partition){.width = 1};
    if (!EK_ALLOC(measuring->work, partition->groups, values == NULL ? 1 : EK_MAX_GROUPS + 2)) return false;
    while (!list_groups(measuring, values, partition)) partition->width = ek_wider_groups(partition->width);
    if (!fill_groups(measuring, values, partition)) return false;
    if (values == NULL) partition->groups[0].chance = measuring->finished;
    return true;
}
