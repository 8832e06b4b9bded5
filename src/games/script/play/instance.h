/* A scripted game in progress, played by the interpreter. */
#ifndef EK_SCRIPT_INSTANCE_H
#define EK_SCRIPT_INSTANCE_H

#include "engine/game.h"

/* Fills the game's functions that take an instance. */
void script_set_instance_functions(ek_game *game);

#endif
