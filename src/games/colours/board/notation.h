/* Moves as people write them: "e4 red", where a1 is the bottom left cell and file aa follows z. */
#ifndef EK_GAMES_COLOURS_NOTATION_H
#define EK_GAMES_COLOURS_NOTATION_H

#include "base/error.h"
#include "games/colours/board/board.h"

extern const char *const ek_paint_names[EK_MAX_PAINTS];
extern const char *const ek_direction_names[EK_NEIGHBOURS];
extern const char *const ek_colours_outcomes[EK_DRAW + 1];

/* Use it in place: `ek_spell_move(grid, move).text`. */
typedef struct {
    char text[24];
} ek_spelling;

ek_spelling ek_spell_cell(const ek_grid *grid, unsigned cell);
ek_spelling ek_spell_move(const ek_grid *grid, ek_move move);

/* Forgives case, spaces and punctuation, and takes the colour first too. A failure is EK_BAD_REQUEST with no field,
 * and a detail that reads on from the move: "is off the board ...". */
bool ek_read_move(const ek_grid *grid, const char *typed, ek_move *move, ek_error *error);

/* Why an illegal move is so, as a clause: "d4 next to it is red". */
typedef struct {
    char text[80];
} ek_illegality;

ek_illegality ek_why_illegal(const ek_board *board, ek_move move);

#endif
