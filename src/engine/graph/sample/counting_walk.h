/* Plays games through a Markov chain that has counters, one game at a time, adding up the rewards on the way. */
#ifndef EK_GRAPH_COUNTING_WALK_H
#define EK_GRAPH_COUNTING_WALK_H

#include "engine/graph/sample/walk.h"

/* As in ek_kernel. */
uint64_t ek_counting_walk_block_games(const ek_walk_tables *tables, uint64_t max_turns);
bool ek_counting_walk_play(const ek_walk_tables *tables, const ek_block *block, ek_tally *tally,
                           const ek_budget *budget, ek_error *error);

#endif
