/* A scripted game in progress, played by the interpreter. */
#ifndef EK_SCRIPT_INSTANCE_H
#define EK_SCRIPT_INSTANCE_H

#include "engine/game.h"
#include "games/script/sandbox/meter.h"

/* Fills the game's functions that take an instance. */
void script_set_instance_functions(ek_game *game);

/* It holds the count of the last step. */
script_meter *script_instance_meter(ek_instance *instance);

#endif
