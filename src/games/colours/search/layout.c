#include "games/colours/search/layout.h"

unsigned ek_layout_bit(const ek_layout *layout, unsigned cell) {
    unsigned bit = 0;
    while (bit < layout->count && layout->cells[bit] != cell) bit++;
    return bit;
}

static void add_shift(ek_layout *layout, unsigned bit, unsigned bits) {
    unsigned i = 0;
    while (i < layout->shift_count && layout->shifts[i].bits != bits) i++;
    if (i == layout->shift_count) layout->shifts[layout->shift_count++].bits = bits;
    layout->shifts[i].cells |= UINT64_C(1) << bit;
}

static void link_cells(ek_layout *layout, const ek_grid *grid) {
    for (unsigned bit = 0; bit < layout->count; bit++) {
        unsigned above = ek_layout_bit(layout, ek_grid_neighbour(grid, layout->cells[bit], EK_TOP));
        if (above < layout->count) add_shift(layout, bit, above - bit);
        if (bit + 1 < layout->count && layout->cells[bit + 1] == ek_grid_neighbour(grid, layout->cells[bit], EK_RIGHT))
            layout->with_right |= UINT64_C(1) << bit;
    }
    for (unsigned bit = 0; bit < layout->count; bit++) layout->neighbours[bit] = ek_around(layout, UINT64_C(1) << bit);
}

/* The bits of `symmetry` + 1 say whether to reverse the columns, to reverse the rows, and to exchange the two. */
static unsigned image_of_bit(const ek_grid *grid, unsigned symmetry, unsigned bit) {
    unsigned column = bit % grid->width, row = bit / grid->width, steps = symmetry + 1;
    if (steps & 1) column = grid->width - 1 - column;
    if (steps & 2) row = grid->height - 1 - row;
    return steps & 4 ? column * grid->width + row : row * grid->width + column;
}

static void list_symmetries(ek_layout *layout, const ek_grid *grid) {
    layout->symmetry_count = grid->width == grid->height ? EK_LAYOUT_SYMMETRIES : 3;
    for (unsigned symmetry = 0; symmetry < layout->symmetry_count; symmetry++) {
        for (unsigned bit = 0; bit < layout->count; bit++) {
            ek_cells *images = layout->symmetries[symmetry][bit / 4], image = UINT64_C(1)
                                                                              << image_of_bit(grid, symmetry, bit);
            for (unsigned lower = 0, own = 1U << bit % 4; lower < own; lower++)
                images[own | lower] = images[lower] | image;
        }
    }
}

const ek_layout *ek_layout_new(const ek_grid *grid, ek_arena *arena) {
    ek_layout *layout = ek_arena_alloc(arena, 1, sizeof *layout);
    if (layout == NULL) return NULL;
    unsigned open = 0;
    for (size_t cell = 0; cell < ek_grid_size(grid); cell++) open += grid->masks[cell] != 0;
    /* Once half the board is closed, short keys are worth more than its symmetries. */
    bool whole = ek_grid_cells(grid) <= EK_LAYOUT_CELLS && 2 * open > ek_grid_cells(grid);
    for (unsigned row = 0; row < grid->height; row++) {
        for (unsigned cell = ek_grid_cell(grid, 0, row), end = cell + grid->width; cell < end; cell++)
            if (whole || grid->masks[cell] != 0) layout->cells[layout->count++] = (uint16_t)cell;
    }
    link_cells(layout, grid);
    if (whole) list_symmetries(layout, grid);
    return layout;
}
