/* Plays games through a Markov chain, by rolling each state's die. */
#ifndef EK_GRAPH_WALK_H
#define EK_GRAPH_WALK_H

#include "engine/graph/sample/alias.h"

/* All that walking a chain reads. */
typedef struct ek_walk_tables {
    const ek_setup *setup;
    const ek_endings *endings;
    const ek_rewards *rewards;
    uint32_t state_count;  /* of the Markov chain */
    const double *chances; /* EK_CHAIN_CHANCES: each side's chance to win, for each of its targets */
    ek_alias_tables dice;
    double turns_guess; /* of a game, from a few trial ones; infinite where they did not end */
} ek_walk_tables;

/* Fills the last two members. */
bool ek_walk_prepare(ek_work *work, const ek_markov *markov, ek_walk_tables *tables);

/* The turns that a game may take after `begin`. */
static inline uint64_t ek_turns_allowed(const ek_walk_tables *tables, const ek_block *block) {
    return block->max_turns > tables->setup->turns_before ? block->max_turns - tables->setup->turns_before : 0;
}

/* As in ek_kernel. Counters are ignored. */
uint64_t ek_walk_block_games(const ek_walk_tables *tables, uint64_t max_turns);
bool ek_walk_play(const ek_walk_tables *tables, const ek_block *block, ek_tally *tally, const ek_budget *budget,
                  ek_error *error);

#endif
