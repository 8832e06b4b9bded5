/* The information sets of a solution as a reader meets them: the likeliest first, each with what led up to it. */
#ifndef EK_EQUILIBRIUM_SITUATIONS_H
#define EK_EQUILIBRIUM_SITUATIONS_H

#include "engine/players/equilibrium/solution.h"

typedef struct {
    double reach; /* the times that a game gets there, on average */
    uint32_t seat, subgame, infoset;
    bool ambiguous; /* the seat is shown just the same in another situation, and only its memory tells them apart */
} eq_situation;

/* All of them, in the work's pool; NULL after a failure. */
eq_situation *eq_list_situations(ek_work *work, const eq_solution *solution, size_t *count);

enum { EQ_MAX_MEMORIES = 32 };

typedef struct {
    uint32_t observation;
    uint32_t answer; /* to a real choice; else EQ_NONE */
} eq_memory;

/* The last things that the seat observed, latest first, starting with the situation's own decision. */
size_t eq_list_memories(const eq_subgames *game, const eq_situation *situation, eq_memory memories[EQ_MAX_MEMORIES]);

#endif
