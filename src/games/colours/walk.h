/* One thread's walk of the game tree. search.c starts the walkers and keeps their common books. */
#ifndef EK_GAMES_COLOURS_WALK_H
#define EK_GAMES_COLOURS_WALK_H

#include "games/colours/memo.h"
#include "games/colours/position.h"

/* A position beside a nim heap, which stands for the regions whose value is known. The last mover wins, except that
 * under `filler_loses` a game in which no further cell dies goes the other way. */
typedef struct {
    ek_position position;
    unsigned heap;
    bool filler_loses;
} ek_node;

enum { EK_BUSY_SLOTS = 4096 };

typedef struct ek_walker {
    const ek_layout *layout;
    ek_memo *memo;
    _Atomic uint64_t *busy; /* EK_BUSY_SLOTS hashes of nodes that some walker is in; NULL for a walker alone */
    uint64_t nodes, stores;
    uint64_t report_at;                       /* a count of nodes */
    bool (*report)(struct ek_walker *walker); /* moves `report_at` on, or gives false to stop the walk */
    bool stopped;
} ek_walker;

/* For ek_memo_open. */
unsigned ek_walk_key_bits(const ek_layout *layout);

/* `plane` is a colour or EK_SPARE. */
static inline ek_node ek_node_after(const ek_layout *layout, const ek_node *node, unsigned plane, unsigned bit) {
    ek_node after = {ek_position_after(layout, &node->position, plane, bit), node->heap, node->filler_loses};
    after.filler_loses &= (ek_open_cells(&after.position) | UINT64_C(1) << bit) == ek_open_cells(&node->position);
    return after;
}

/* Whether the player to move wins. It means nothing once `stopped` is set. */
bool ek_walk(ek_walker *walker, const ek_node *node);

#endif
