/* How likely play is to get somewhere, under the policies found. */
#ifndef EK_EQUILIBRIUM_REACH_H
#define EK_EQUILIBRIUM_REACH_H

#include "engine/players/equilibrium/solution.h"

typedef struct {
    const eq_subgames *game;
    double *plans[EQ_SEATS]; /* by the seat's sequence */
} eq_plans;

bool eq_find_plans(ek_work *work, const eq_subgames *game, eq_plans *plans); /* in the work's pool */

/* From the start of its subgame. */
static inline double eq_leaf_reach(const eq_plans *plans, uint32_t subgame, const eq_leaf *leaf) {
    const uint32_t *first = plans->game->subgames[subgame].first_sequence;
    return leaf->chance * plans->plans[0][first[0] + leaf->sequences[0]] *
           plans->plans[1][first[1] + leaf->sequences[1]];
}

/* By subgame: how often a game starts it, on average. In a cycle this counts the first 10,000 rounds. NULL after a
 * failure. */
double *eq_find_visits(ek_work *work, const eq_plans *plans, const eq_order *order);

#endif
