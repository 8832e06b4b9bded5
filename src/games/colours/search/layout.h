/* Numbers up to 64 cells in board order, so that a set of them is one word and shifts find its neighbours. A small
 * board is numbered whole. On a larger one only the open cells count, which brings its endgames within reach. */
#ifndef EK_GAMES_COLOURS_LAYOUT_H
#define EK_GAMES_COLOURS_LAYOUT_H

#include "base/arena.h"
#include "games/colours/board/grid.h"

enum { EK_LAYOUT_CELLS = 64, EK_LAYOUT_NIBBLES = EK_LAYOUT_CELLS / 4, EK_LAYOUT_SYMMETRIES = 7 };

typedef uint64_t ek_cells;

typedef struct {
    unsigned count;
    uint16_t cells[EK_LAYOUT_CELLS]; /* in the grid */
    ek_cells neighbours[EK_LAYOUT_CELLS];
    ek_cells with_right; /* cells whose right neighbour is in the layout, where it is the next bit */
    /* Cells by how many bits on their upper neighbour is. A whole board has just one such group. */
    unsigned shift_count;
    struct {
        ek_cells cells;
        unsigned bits;
    } shifts[EK_LAYOUT_CELLS];
    /* The rotations and reflections of a whole board, as the image of each nibble. */
    unsigned symmetry_count;
    ek_cells symmetries[EK_LAYOUT_SYMMETRIES][EK_LAYOUT_NIBBLES][16];
} ek_layout;

/* `grid` has at most EK_LAYOUT_CELLS open cells. NULL if the arena fails. */
const ek_layout *ek_layout_new(const ek_grid *grid, ek_arena *arena);

/* The bit of a cell that is in the layout. */
unsigned ek_layout_bit(const ek_layout *layout, unsigned cell);

static inline ek_cells ek_left_of(const ek_layout *layout, ek_cells cells) { return cells >> 1 & layout->with_right; }
static inline ek_cells ek_right_of(const ek_layout *layout, ek_cells cells) {
    return (cells & layout->with_right) << 1;
}

static inline ek_cells ek_above(const ek_layout *layout, ek_cells cells) {
    ek_cells above = (cells & layout->shifts[0].cells) << layout->shifts[0].bits;
    for (unsigned i = 1; i < layout->shift_count; i++)
        above |= (cells & layout->shifts[i].cells) << layout->shifts[i].bits;
    return above;
}

static inline ek_cells ek_below(const ek_layout *layout, ek_cells cells) {
    ek_cells below = cells >> layout->shifts[0].bits & layout->shifts[0].cells;
    for (unsigned i = 1; i < layout->shift_count; i++)
        below |= cells >> layout->shifts[i].bits & layout->shifts[i].cells;
    return below;
}

static inline ek_cells ek_around(const ek_layout *layout, ek_cells cells) {
    return ek_left_of(layout, cells) | ek_right_of(layout, cells) | ek_above(layout, cells) | ek_below(layout, cells);
}

static inline ek_cells ek_apply_symmetry(const ek_layout *layout, unsigned symmetry, ek_cells cells) {
    ek_cells image = 0;
    for (unsigned nibble = 0; 4 * nibble < layout->count; nibble++, cells >>= 4)
        image |= layout->symmetries[symmetry][nibble][cells & 15];
    return image;
}

/* Without the processor's own instruction, which a portable build may not assume, this beats the library call. */
static inline unsigned ek_count_cells(ek_cells cells) {
    cells -= cells >> 1 & UINT64_C(0x5555555555555555);
    cells = (cells & UINT64_C(0x3333333333333333)) + (cells >> 2 & UINT64_C(0x3333333333333333));
    return (unsigned)(((cells + (cells >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f)) * UINT64_C(0x0101010101010101) >> 56);
}

#endif
