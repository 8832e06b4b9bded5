/* What a playout is worth to each side: the aim of `best`. For the win that is, with two sides, one's own chance less
 * the other's, and otherwise one's own chance alone. A measure has no known bounds, so its range is that seen so far.
 */
#ifndef EK_PLAYERS_MCTS_REWARDS_H
#define EK_PLAYERS_MCTS_REWARDS_H

#include "engine/players/lineup.h"

typedef struct {
    ek_objective objective;
    size_t side_count;
    ek_counters counters;   /* of the playout in hand */
    double least, greatest; /* of the first side's rewards in this search */
    bool has_origin;
    int64_t origin; /* the first playout's measure, which is taken off all, so that floats can tell them apart */
} ek_rewards;

void ek_rewards_restart(ek_rewards *rewards); /* for each search */

/* Ends a playout. `ending` is NULL for one that was cut off, which nobody wins, and which has what it counted. */
void ek_rewards_score(ek_rewards *rewards, const ek_ending *ending, uint64_t turns, double by_side[EK_MAX_SIDES]);

double ek_rewards_floor(const ek_rewards *rewards, size_t side);

#endif
