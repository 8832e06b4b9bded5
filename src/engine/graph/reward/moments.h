/* The mean and the spread of a total, over every game however long. They flow through the components as the chances do:
 * the sums of the totals and of their squares, over the ways to arrive at a state, obey the same linear equations. */
#ifndef EK_GRAPH_MOMENTS_H
#define EK_GRAPH_MOMENTS_H

#include "engine/graph/reward/steps.h"

/* Sums over the ways to arrive, each weighted by its chance. The total is counted from 0, without `start`. */
typedef struct {
    double chance, sum, squares;
} ek_reward_moments;

/* Gives them for each ending. The caller frees them. */
bool ek_reward_moments_find(ek_work *work, const ek_step_rewards *steps, ek_reward_moments **moments);

#endif
