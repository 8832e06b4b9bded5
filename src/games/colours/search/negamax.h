/* Whether a position is won, by searching its game tree. search.c runs it within a budget. */
#ifndef EK_GAMES_COLOURS_NEGAMAX_H
#define EK_GAMES_COLOURS_NEGAMAX_H

#include "games/colours/search/position.h"
#include "games/colours/search/transpositions.h"

/* A position beside a nim heap, which stands for the regions whose value is known. The last mover wins, except that
 * under `filler_loses` a game in which no further cell dies goes the other way. */
typedef struct {
    ek_position position;
    unsigned heap;
    bool filler_loses;
} ek_node;

typedef struct ek_negamax {
    const ek_layout *layout;
    ek_transpositions *table;
    uint64_t nodes, stores;
    uint64_t check_at;                         /* a count of nodes */
    bool (*check)(struct ek_negamax *negamax); /* moves `check_at` on, or gives false to stop the search */
    bool stopped;
} ek_negamax;

/* For ek_transpositions_open. */
unsigned ek_negamax_key_bits(const ek_layout *layout);

/* `plane` is a colour or EK_SPARE. */
static inline ek_node ek_node_after(const ek_layout *layout, const ek_node *node, unsigned plane, unsigned bit) {
    ek_node after = {ek_position_after(layout, &node->position, plane, bit), node->heap, node->filler_loses};
    after.filler_loses &= (ek_open_cells(&after.position) | UINT64_C(1) << bit) == ek_open_cells(&node->position);
    return after;
}

/* Whether the player to move wins. It means nothing once `stopped` is set. */
bool ek_negamax_wins(ek_negamax *negamax, const ek_node *node);

#endif
