/* Five colours: two players take turns to put any colour on an empty cell that shares no edge with that colour. */
#ifndef EK_GAMES_COLOURS_H
#define EK_GAMES_COLOURS_H

#include "engine/game.h"

extern const ek_game ek_colours_game;

#endif
