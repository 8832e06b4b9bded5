#include "games/colours/board/board.h"

#include <string.h>

void ek_board_clear(ek_board *board, unsigned width, unsigned height, unsigned colours, bool borders) {
    ek_grid *grid = &board->grid;
    ek_grid_clear(grid, width, height, colours, borders);
    memset(board->paint, 0, ek_grid_size(grid));
    memset(board->row_options, 0, sizeof board->row_options);
    board->counts = (ek_board_counts){0};
    for (unsigned cell = 0; cell < ek_grid_size(grid); cell++) {
        unsigned options = ek_mask_count(grid->masks[cell]);
        if (options == 0) continue;
        board->counts.open_cells++;
        board->counts.options += options;
        board->row_options[ek_grid_row(grid, cell)] += (uint16_t)options;
    }
}

void ek_board_copy(ek_board *to, const ek_board *from) {
    memcpy(to, from, offsetof(ek_board, paint) + ek_grid_size(&from->grid));
    ek_grid_copy(&to->grid, &from->grid);
}

static void remove_options(ek_board *board, unsigned row, unsigned count) {
    if (count == 0) return; /* as it is for the rows beyond the edges */
    board->row_options[row] -= (uint16_t)count;
    board->counts.options -= count;
}

ek_undo ek_board_play(ek_board *board, ek_move move) {
    ek_undo undo = ek_grid_play(&board->grid, move);
    unsigned row = ek_grid_row(&board->grid, move.cell), lost[EK_NEIGHBOURS];
    for (unsigned direction = 0; direction < EK_NEIGHBOURS; direction++)
        lost[direction] = (unsigned)undo.neighbours[direction] >> move.colour & 1;
    remove_options(board, row, ek_mask_count(undo.mask) + lost[EK_LEFT] + lost[EK_RIGHT]);
    remove_options(board, row + 1, lost[EK_TOP]);
    remove_options(board, row - 1, lost[EK_BOTTOM]);
    board->paint[move.cell] = (uint8_t)(move.colour + 1);
    board->counts.moves++;
    board->counts.open_cells -= 1 + undo.deaths;
    board->counts.last = move;
    return undo;
}

ek_move ek_board_option(const ek_board *board, size_t option) {
    const ek_grid *grid = &board->grid;
    unsigned row = 0;
    while (option >= board->row_options[row]) option -= board->row_options[row++];
    unsigned cell = ek_grid_cell(grid, 0, row);
    while (option >= ek_mask_count(grid->masks[cell])) option -= ek_mask_count(grid->masks[cell++]);
    unsigned mask = grid->masks[cell];
    for (; option > 0; option--) mask &= mask - 1;
    return ek_move_at(cell, (unsigned)__builtin_ctz(mask));
}

size_t ek_board_option_of(const ek_board *board, ek_move move) {
    const ek_grid *grid = &board->grid;
    unsigned row = ek_grid_row(grid, move.cell);
    size_t option = ek_mask_count(grid->masks[move.cell] & ((1U << move.colour) - 1));
    for (unsigned below = 0; below < row; below++) option += board->row_options[below];
    for (unsigned cell = ek_grid_cell(grid, 0, row); cell < move.cell; cell++)
        option += ek_mask_count(grid->masks[cell]);
    return option;
}

ek_move ek_grid_next_move(const ek_grid *grid, ek_move move) {
    unsigned cell = move.cell, mask = grid->masks[cell] & (~1U << move.colour);
    while (mask == 0 && ++cell < ek_grid_size(grid)) mask = grid->masks[cell];
    return mask == 0 ? (ek_move){0} : ek_move_at(cell, (unsigned)__builtin_ctz(mask));
}

/* Whole arrays, since a search loads a state for every playout. The state graph uses the expander's short keys instead.
 */
void ek_board_save(const ek_board *board, ek_bytes *out) {
    size_t size = ek_grid_size(&board->grid);
    ek_bytes_add(out, &board->counts, sizeof board->counts);
    ek_bytes_add(out, board->row_options, board->grid.height * sizeof *board->row_options);
    ek_bytes_add(out, board->paint, size);
    ek_bytes_add(out, board->grid.masks, size);
}

bool ek_board_load(ek_board *board, const uint8_t *state, size_t size) {
    size_t cells = ek_grid_size(&board->grid), rows = board->grid.height * sizeof *board->row_options;
    if (size != sizeof board->counts + rows + 2 * cells) return false;
    memcpy(&board->counts, state, sizeof board->counts);
    state += sizeof board->counts;
    memcpy(board->row_options, state, rows);
    memcpy(board->paint, state + rows, cells);
    memcpy(board->grid.masks, state + rows + cells, cells);
    return true;
}
