/* The game under one set of rules, and the parts that make up its table of functions. */
#ifndef EK_GAMES_COLOURS_SETUP_H
#define EK_GAMES_COLOURS_SETUP_H

#include "engine/graph/expander.h"
#include "engine/proof.h"
#include "games/colours/board/mirror.h"
#include "games/colours/search/layout.h"

#define EK_DEAD_CELLS "dead_cells"
#define EK_MIRROR_LAPSES "mirror_lapses"

enum { EK_NOT_SEARCHED = -1, EK_NOT_SETTLED = -2 };

typedef struct {
    ek_setup base;
    size_t full_board; /* the outcome when no cell is left empty */
    ek_mirror_plan mirrors[2];
    unsigned cells_at_risk;
    const uint16_t *open_cells; /* of `start`, in board order */
    const ek_layout *layout;    /* NULL where no cell is at risk, or the open cells do not fit one */
    atomic_int *quick_outcome;  /* what a quick search of `start` found, which any thread may fill in */
    ek_board start;             /* after the opening */
} ek_colours_setup;

static inline const ek_colours_setup *ek_colours_setup_of(const ek_setup *setup) {
    return (const ek_colours_setup *)setup;
}

/* The length of a game settles who won it. */
static inline size_t ek_colours_outcome(const ek_colours_setup *setup, unsigned moves) {
    return moves == ek_grid_cells(&setup->start.grid) ? setup->full_board : 1 - moves % 2;
}

/* A game's lapses are reported only where some side plays `mirror`, the one strategy of the game's own. */
static inline bool ek_plays_mirror(const ek_lineup *lineup, size_t side) {
    return ek_strategy_is_own(&lineup->sides[side]);
}
static inline bool ek_counts_lapses(const ek_lineup *lineup) {
    return ek_plays_mirror(lineup, EK_FIRST) || ek_plays_mirror(lineup, EK_SECOND);
}

/* For the win, which is all that the mirrors and the search know of. */
static inline bool ek_plays_perfectly(const ek_lineup *lineup, size_t side) {
    return ek_strategy_is_perfect(&lineup->sides[side]) && lineup->objective.measure == NULL;
}

/* Whether the side's strategy comes to following a mirror that forces a win. */
static inline bool ek_wins_by_mirror(const ek_colours_setup *setup, const ek_lineup *lineup, size_t side) {
    return setup->mirrors[side].worth == EK_MIRROR_WINS &&
           (ek_plays_mirror(lineup, side) || ek_plays_perfectly(lineup, side));
}

void ek_colours_ending(const ek_colours_setup *setup, const ek_lineup *lineup, unsigned moves, unsigned lapses,
                       ek_ending *ending);

const ek_player *ek_colours_best_player(const ek_setup *setup, const ek_lineup *lineup);
extern const ek_kernel ek_colours_kernel;
extern const ek_expander ek_colours_expander;
extern const ek_prover ek_colours_prover;

#endif
