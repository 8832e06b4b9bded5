/* The distribution of a total, without a copy of the chain for each of its values. A level is all the probability that
 * has one total so far. Following it (see closure.h) moves it to other levels and to endings. Where the total only
 * rises, each level is followed once, lowest first. Where it falls too, they are swept up and down in turn until next
 * to nothing is left. */
#ifndef EK_GRAPH_LEVELS_H
#define EK_GRAPH_LEVELS_H

#include "engine/graph/reward/steps.h"

typedef struct {
    const uint32_t *group_of; /* by ending; any number from `group_count` up leaves it out */
    uint32_t group_count;
    double negligible; /* it stops once this much is left, unless the chain has no circles and so an end */

    /* Where the total only rises, it also stops once this much has ended, or there are this many points. */
    double enough_chance;
    uint32_t enough_points;
} ek_levels_goal;

typedef struct {
    int64_t value;
    uint32_t group;
    double chance;
} ek_level_point;

typedef struct {
    ek_level_point *points; /* in no order, one for each value of each group; the caller frees them */
    uint32_t count;
    double unplaced;         /* the chance that was not followed to an end */
    int64_t lowest, highest; /* of the levels that were followed */
} ek_levels_result;

bool ek_follow_levels(ek_work *work, const ek_step_rewards *steps, const ek_levels_goal *goal,
                      ek_levels_result *result);

#endif
