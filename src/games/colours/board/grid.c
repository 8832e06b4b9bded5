#include "games/colours/board/grid.h"

#include <string.h>

bool ek_grid_borders_on(const ek_grid *grid, unsigned cell, unsigned colour) {
    if (!grid->borders) return false;
    switch (colour) {
    case EK_LEFT: return ek_grid_column(grid, cell) == 0;
    case EK_TOP: return ek_grid_row(grid, cell) == grid->height - 1;
    case EK_RIGHT: return ek_grid_column(grid, cell) == grid->width - 1;
    case EK_BOTTOM: return ek_grid_row(grid, cell) == 0;
    default: return false;
    }
}

void ek_grid_clear(ek_grid *grid, unsigned width, unsigned height, unsigned colours, bool borders) {
    grid->width = width;
    grid->height = height;
    grid->colours = colours;
    grid->stride = width + 1;
    grid->borders = borders;
    memset(grid->masks, 0, ek_grid_size(grid));
    for (unsigned row = 0; row < height; row++) {
        for (unsigned cell = ek_grid_cell(grid, 0, row), end = cell + width; cell < end; cell++) {
            for (unsigned colour = 0; colour < colours; colour++)
                if (!ek_grid_borders_on(grid, cell, colour)) grid->masks[cell] |= (uint8_t)(1U << colour);
        }
    }
}

void ek_grid_copy(ek_grid *to, const ek_grid *from) { memcpy(to, from, offsetof(ek_grid, masks) + ek_grid_size(from)); }

ek_undo ek_grid_play(ek_grid *grid, ek_move move) {
    ek_undo undo = {.cell = move.cell, .mask = grid->masks[move.cell]};
    unsigned bit = 1U << move.colour;
    grid->masks[move.cell] = 0;
#pragma GCC unroll 4
    for (unsigned direction = 0; direction < EK_NEIGHBOURS; direction++) {
        uint8_t *mask = &grid->masks[ek_grid_neighbour(grid, move.cell, direction)];
        undo.neighbours[direction] = *mask;
        undo.deaths += *mask == bit;
        *mask &= (uint8_t)~bit;
    }
    return undo;
}

void ek_grid_undo(ek_grid *grid, const ek_undo *undo) {
    grid->masks[undo->cell] = undo->mask;
#pragma GCC unroll 4
    for (unsigned direction = 0; direction < EK_NEIGHBOURS; direction++)
        grid->masks[ek_grid_neighbour(grid, undo->cell, direction)] = undo->neighbours[direction];
}

unsigned ek_grid_shared_colours(const ek_grid *grid, unsigned cell) {
    unsigned nearby = 0;
    for (unsigned direction = 0; direction < EK_NEIGHBOURS; direction++)
        nearby |= grid->masks[ek_grid_neighbour(grid, cell, direction)];
    return nearby & grid->masks[cell];
}

bool ek_grid_at_risk(const ek_grid *grid, unsigned cell) {
    unsigned mask = grid->masks[cell], rivals = 0;
    if (mask == 0 || ek_grid_shared_colours(grid, cell) != mask) return false;
    for (unsigned direction = 0; direction < EK_NEIGHBOURS; direction++)
        rivals += (mask & grid->masks[ek_grid_neighbour(grid, cell, direction)]) != 0;
    return ek_mask_count(mask) <= rivals;
}

unsigned ek_grid_count_at_risk(const ek_grid *grid) {
    unsigned count = 0;
    for (unsigned cell = 0; cell < ek_grid_size(grid); cell++) count += ek_grid_at_risk(grid, cell);
    return count;
}
