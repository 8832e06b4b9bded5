/* A game in progress: the grid, with what has been painted and the counts that turn an option's number into a move. */
#ifndef EK_GAMES_COLOURS_BOARD_H
#define EK_GAMES_COLOURS_BOARD_H

#include "base/bytes.h"
#include "games/colours/board/grid.h"

enum { EK_FIRST, EK_SECOND, EK_DRAW };

typedef struct {
    unsigned moves, open_cells, options;
    unsigned lapses; /* moves at which `mirror` had to play at random */
    ek_move last;
} ek_board_counts;

typedef struct {
    ek_board_counts counts;
    uint16_t row_options[EK_MAX_BOARD_SIDE];
    uint8_t paint[EK_MAX_GRID]; /* 0 for an empty cell, else its colour + 1 */
    ek_grid grid;
} ek_board;

void ek_board_clear(ek_board *board, unsigned width, unsigned height, unsigned colours, bool borders);
void ek_board_copy(ek_board *to, const ek_board *from);

static inline size_t ek_board_mover(const ek_board *board) { return board->counts.moves % 2; }
static inline bool ek_board_over(const ek_board *board) { return board->counts.options == 0; }
static inline unsigned ek_board_dead_cells(const ek_board *board) {
    return ek_grid_cells(&board->grid) - board->counts.moves - board->counts.open_cells;
}

/* The move must be legal. */
ek_undo ek_board_play(ek_board *board, ek_move move);

/* Options are numbered by cell in board order, then by colour. */
ek_move ek_board_option(const ek_board *board, size_t option);
size_t ek_board_option_of(const ek_board *board, ek_move move);

/* The legal move after `move` in that order, or one with EK_NO_CELL. Start from `(ek_move){0}`. */
ek_move ek_grid_next_move(const ek_grid *grid, ek_move move);

/* The bytes are for this process only. Loading needs a board of the same shape, and fails on the wrong size. */
void ek_board_save(const ek_board *board, ek_bytes *out);
bool ek_board_load(ek_board *board, const uint8_t *state, size_t size);

#endif
