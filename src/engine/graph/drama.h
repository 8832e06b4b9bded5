/* How the sides' chances move within a game, measured on games played through a chain, where the chances are exact. */
#ifndef EK_DRAMA_H
#define EK_DRAMA_H

#include "engine/graph/chain.h"

/* The measures in the tally. Only games with a winner have the last two. */
#define EK_LEAD_CHANGES "lead_changes"
#define EK_COMEBACK "comeback"
#define EK_DECIDED_AT "decided_at"

#define EK_COMEBACK_SHARE 0.5 /* of the winner's chance at the start */
#define EK_DECIDED_CHANCE 0.9

/* A tally holds integers, so `decided_at` counts in these parts of a game. Most short lengths divide them. */
enum { EK_DECIDED_AT_PARTS = 5040 };

static inline uint64_t ek_decided_at_parts(uint64_t turn, uint64_t turns) {
    return turns == 0 ? 0 : (turn * EK_DECIDED_AT_PARTS + turns / 2) / turns;
}

typedef struct ek_drama_walk ek_drama_walk; /* read-only, so threads share it */

/* Borrows the chain, which was built with EK_CHAIN_PLAY and EK_CHAIN_CHANCES. */
ek_drama_walk *ek_drama_walk_new(const ek_chain *chain, const ek_budget *budget, ek_error *error);

bool ek_drama_walk_play(const ek_drama_walk *walk, const ek_block *block, ek_tally *tally, const ek_budget *budget,
                        ek_error *error);

void ek_drama_walk_free(ek_drama_walk *walk); /* accepts NULL */

#endif
