/* The least and the greatest total with which each ending can be reached: shortest and longest paths, one component at
 * a time. A circle that adds to the total leaves it without a bound. */
#ifndef EK_GRAPH_RANGE_H
#define EK_GRAPH_RANGE_H

#include "engine/graph/reward/steps.h"

#define EK_UNBOUNDED INT64_MAX /* of either sign */

typedef struct {
    int64_t min, max;
} ek_reward_range;

/* Gives a range for each ending, which the caller frees. That of an ending that play never reaches means nothing. */
bool ek_reward_ranges(ek_work *work, const ek_step_rewards *steps, ek_reward_range **ranges);

#endif
