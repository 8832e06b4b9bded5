/* What a player is shown of a decision. It has no tag, an option is a move such as "e4 red", and the view has each
 * painted cell's colour, by row and then column, counted from a1. */
#ifndef EK_GAMES_COLOURS_DETAILS_H
#define EK_GAMES_COLOURS_DETAILS_H

#include "engine/decision.h"
#include "games/colours/board/board.h"

typedef struct {
    ek_decision base;
    const ek_board *board;
} ek_colours_decision;

extern const ek_decision_details ek_colours_details;

static inline ek_colours_decision ek_colours_decision_on(const ek_board *board) {
    return (ek_colours_decision){
        {.side = ek_board_mover(board), .option_count = board->counts.options, .details = &ek_colours_details}, board};
}

#endif
