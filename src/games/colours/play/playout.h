/* Random moves at a cost that does not grow with the board, and with no list of legal moves to keep.
 *
 * A try picks a cell from a list that holds every open one, and a colour from the next power of two. It counts only
 * if that move is legal, so every legal move is equally likely. A cell leaves the list when a try fills it or finds
 * it closed. About every second try misses, so a miss takes the same steps as a hit rather than a branch. */
#ifndef EK_GAMES_COLOURS_PLAYOUT_H
#define EK_GAMES_COLOURS_PLAYOUT_H

#include "base/random.h"
#include "games/colours/board/grid.h"

typedef struct {
    uint8_t *masks;
    uint16_t *candidates;
    uint32_t count, colour_bits;
    size_t stride;
} ek_playout;

/* Writes one entry past the open cells, and gives their number. */
static inline uint32_t ek_list_open_cells(const ek_grid *grid, uint16_t *cells) {
    uint32_t count = 0;
    for (size_t cell = grid->stride, end = ek_grid_size(grid) - grid->stride; cell < end; cell++) {
        cells[count] = (uint16_t)cell;
        count += grid->masks[cell] != 0;
    }
    return count;
}

/* Plays on `masks` and `candidates` in place. `shape` gives only the board's size and colours. */
static inline ek_playout ek_playout_on(const ek_grid *shape, uint8_t *masks, uint16_t *candidates, uint32_t count) {
    uint32_t colour_bits = shape->colours > 4 ? 7 : shape->colours > 2 ? 3 : shape->colours - 1;
    return (ek_playout){masks, candidates, count, colour_bits, shape->stride};
}

/* Takes `bit` from the neighbours of `cell`. */
static inline void ek_playout_forbid(const ek_playout *playout, size_t cell, unsigned bit) {
    uint8_t *at = playout->masks + cell, others = (uint8_t)~bit;
    at[-1] &= others;
    at[1] &= others;
    *(at - playout->stride) &= others;
    at[playout->stride] &= others;
}

/* One try, from 32 random bits. The list must not be empty. Gives whether `move` was played. */
static inline bool ek_playout_try(ek_playout *playout, uint32_t draw, ek_move *move) {
    enum { COLOUR_BITS = 3, CELL_BITS = 32 - COLOUR_BITS, CELL_DRAWS = 1 << CELL_BITS };
    uint64_t product = (uint64_t)(draw >> COLOUR_BITS) * playout->count;
    uint32_t rest = product % CELL_DRAWS;
    /* As in ek_random_below, the few draws that would favour some cells are misses too. */
    if (__builtin_expect(rest < playout->count, 0) && rest < CELL_DRAWS % playout->count) return false;

    size_t place = product >> CELL_BITS, cell = playout->candidates[place];
    unsigned colour = draw & playout->colour_bits, mask = playout->masks[cell], hit = mask >> colour & 1;
    unsigned left = mask & (hit - 1), leaves = left == 0;
    playout->masks[cell] = (uint8_t)left;
    ek_playout_forbid(playout, cell, hit << colour);
    size_t last = playout->count - 1;
    playout->candidates[place] = playout->candidates[place + ((last - place) & (0 - (size_t)leaves))];
    playout->count -= leaves;
    *move = ek_move_at((unsigned)cell, colour);
    return hit;
}

/* Plays one random move, unless the game is over. */
static inline bool ek_playout_move(ek_playout *playout, ek_random *random, ek_move *move) {
    while (playout->count > 0)
        if (ek_playout_try(playout, (uint32_t)ek_random_next(random), move)) return true;
    return false;
}

/* Plays to the end, and gives the number of moves. */
static inline unsigned ek_playout_finish(ek_playout *playout, ek_random *random) {
    ek_random local = *random; /* which the stores to the masks cannot alias */
    unsigned moves = 0;
    ek_move move;
    while (playout->count > 0) {
        uint64_t draw = ek_random_next(&local);
        moves += ek_playout_try(playout, (uint32_t)draw, &move);
        if (playout->count > 0) moves += ek_playout_try(playout, (uint32_t)(draw >> 32), &move);
    }
    *random = local;
    return moves;
}

#endif
