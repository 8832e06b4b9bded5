/* All that matters for the rest of a game: for each cell, a mask of the colours that it may still take. A cell is open
 * while its mask is not 0, and dead if it closes while still empty. Closed cells surround the board, so a move needs
 * no test for the edges. */
#ifndef EK_GAMES_COLOURS_GRID_H
#define EK_GAMES_COLOURS_GRID_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    EK_MAX_BOARD_SIDE = 100,
    EK_MAX_CELLS = EK_MAX_BOARD_SIDE * EK_MAX_BOARD_SIDE,
    EK_MAX_GRID = (EK_MAX_BOARD_SIDE + 1) * (EK_MAX_BOARD_SIDE + 2),
    EK_MAX_PAINTS = 8,
    EK_NEIGHBOURS = 4,
    EK_NO_CELL = 0 /* lies outside every board */
};

/* Each is also the number of the colour that lies along it, if the rules have borders and that many colours. */
typedef enum { EK_LEFT, EK_TOP, EK_RIGHT, EK_BOTTOM } ek_direction;

typedef struct {
    uint16_t cell; /* EK_NO_CELL for no move */
    uint16_t colour;
} ek_move;

/* Cells are numbered in board order (a1, b1, ..., a2), with gaps. */
typedef struct {
    unsigned width, height, colours;
    unsigned stride; /* from a cell to the one above it */
    bool borders;
    uint8_t masks[EK_MAX_GRID];
} ek_grid;

void ek_grid_clear(ek_grid *grid, unsigned width, unsigned height, unsigned colours, bool borders);

/* Copies only the part that the board uses. */
void ek_grid_copy(ek_grid *to, const ek_grid *from);

static inline size_t ek_grid_size(const ek_grid *grid) { return (size_t)(grid->height + 2) * grid->stride; }
static inline unsigned ek_grid_cells(const ek_grid *grid) { return grid->width * grid->height; }

/* Columns count from the left and rows from the bottom, both from 0. */
static inline unsigned ek_grid_cell(const ek_grid *grid, unsigned column, unsigned row) {
    return (row + 1) * grid->stride + column;
}
static inline unsigned ek_grid_column(const ek_grid *grid, unsigned cell) { return cell % grid->stride; }
static inline unsigned ek_grid_row(const ek_grid *grid, unsigned cell) { return cell / grid->stride - 1; }

static inline unsigned ek_grid_neighbour(const ek_grid *grid, unsigned cell, unsigned direction) {
    unsigned step = direction == EK_LEFT || direction == EK_RIGHT ? 1 : grid->stride;
    return direction == EK_TOP || direction == EK_RIGHT ? cell + step : cell - step;
}

/* Whether `cell` lies along a border of this colour. */
bool ek_grid_borders_on(const ek_grid *grid, unsigned cell, unsigned colour);

static inline ek_move ek_move_at(unsigned cell, unsigned colour) { return (ek_move){(uint16_t)cell, (uint16_t)colour}; }

static inline bool ek_grid_allows(const ek_grid *grid, ek_move move) {
    return grid->masks[move.cell] >> move.colour & 1;
}

static inline unsigned ek_mask_count(unsigned mask) {
    static const uint64_t count_of_nibble = UINT64_C(0x4332322132212110);
    return (unsigned)((count_of_nibble >> 4 * (mask & 15) & 7) + (count_of_nibble >> 4 * (mask >> 4) & 7));
}

/* What a move changed. */
typedef struct {
    unsigned cell, deaths;
    uint8_t mask, neighbours[EK_NEIGHBOURS];
} ek_undo;

/* The move must be legal. */
ek_undo ek_grid_play(ek_grid *grid, ek_move move);
void ek_grid_undo(ek_grid *grid, const ek_undo *undo);

/* A mask of the cell's colours that some neighbour may take too. */
unsigned ek_grid_shared_colours(const ek_grid *grid, unsigned cell);

/* False where an open cell is sure to be filled, whatever is played: it has more colours than its neighbours could
 * take from it. With five colours or more, no cell is ever at risk. */
bool ek_grid_at_risk(const ek_grid *grid, unsigned cell);
unsigned ek_grid_count_at_risk(const ek_grid *grid);

#endif
