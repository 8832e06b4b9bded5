/* Mirror strategies, derived from the position. A mirror is a symmetry of the board with a pairing of the colours. It
 * has an answer to every move, now and for the rest of the game, exactly when
 *   - the image of every legal move is legal,
 *   - no open cell is its own image, and
 *   - no move forbids its own image, by putting that colour next to it.
 * All three hold again after a move and its answer. So whoever mirrors makes the last move, and wins unless the board
 * fills. The side to move can mirror if one move, its opener, makes all three true. */
#ifndef EK_GAMES_COLOURS_MIRROR_H
#define EK_GAMES_COLOURS_MIRROR_H

#include "games/colours/board/board.h"

typedef enum {
    EK_HALF_TURN,
    EK_LEFT_RIGHT,
    EK_TOP_BOTTOM,
    EK_DIAGONAL,     /* in the line through a1; squares only */
    EK_ANTIDIAGONAL, /* in the line through the top left cell */
    EK_BOARD_MAPS
} ek_board_map;

typedef struct {
    ek_board_map map;
    uint8_t partners[EK_MAX_PAINTS];
} ek_mirror;

unsigned ek_map_cell(const ek_grid *grid, ek_board_map map, unsigned cell);

static inline ek_move ek_mirror_move(const ek_grid *grid, const ek_mirror *mirror, ek_move move) {
    return ek_move_at(ek_map_cell(grid, mirror->map, move.cell), mirror->partners[move.colour]);
}

/* From worst to best. */
typedef enum { EK_MIRROR_FAILS, EK_MIRROR_LOSES_FULL_BOARD, EK_MIRROR_DRAWS, EK_MIRROR_WINS } ek_mirror_worth;

typedef struct {
    ek_mirror mirror;
    size_t side;
    ek_mirror_worth worth;
    bool cannot_fill; /* it wins since no line of play against it fills the board */
    ek_move opener;   /* for the side to move; where the mirror fails, the obvious try, if that is legal */
} ek_mirror_plan;

typedef void ek_mirror_visitor(void *context, const ek_mirror_plan *plan);

/* Tries every mirror for both sides: by board map, and within it from the pairing of opposite borders on.
 * `full_board` is the outcome of a full board. False if memory runs out. */
bool ek_try_mirrors(const ek_board *board, size_t full_board, ek_mirror_visitor *visit, void *context);

/* The first plan of the highest worth for each side. Where all fail, that is the half turn with opposite borders
 * paired. */
bool ek_best_mirrors(const ek_board *board, size_t full_board, ek_mirror_plan plans[2]);

/* The first legal move that has no answer, or one with EK_NO_CELL. */
ek_move ek_unanswered_move(const ek_grid *grid, const ek_mirror *mirror);

/* What `plan` plays after `last`, which may be illegal or have EK_NO_CELL. `at_start` is true while the position is
 * the one that the plan was made for. */
static inline ek_move ek_plan_move(const ek_grid *grid, const ek_mirror_plan *plan, bool at_start, ek_move last) {
    return at_start ? plan->opener : ek_mirror_move(grid, &plan->mirror, last);
}

#endif
