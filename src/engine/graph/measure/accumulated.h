/* The figures of the measures that add up along the way: counters, and the turns within groups. */
#ifndef EK_GRAPH_ACCUMULATED_H
#define EK_GRAPH_ACCUMULATED_H

#include "engine/graph/measure/partition.h"
#include "engine/graph/reward/steps.h"

/* What each step adds to the turns or a counter. The caller frees its `amounts`. */
bool ek_step_rewards_of(const ek_measuring *measuring, ek_measure_source source, ek_step_rewards *steps);

/* Each appends to the figures of every group, which are in the partition's order. A counter that no game uses is left
 * out, unless it is the objective. */
bool ek_measure_counters(const ek_measuring *measuring, const ek_partition *partition, ek_figures *const *figures);
bool ek_measure_grouped_turns(const ek_measuring *measuring, const ek_partition *partition, ek_figures *const *figures);

#endif
