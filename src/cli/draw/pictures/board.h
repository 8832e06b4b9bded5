/* A grid of coloured cells: the board at the end, beside as many earlier ones as fit. */
#ifndef EK_CLI_DRAW_PICTURES_BOARD_H
#define EK_CLI_DRAW_PICTURES_BOARD_H

#include "cli/draw/pictures/picture.h"

extern const ek_picture ek_board_picture;

#endif
