/* A script under one set of rules: ek_game's `open` and `close`. */
#ifndef EK_SCRIPT_SETUP_H
#define EK_SCRIPT_SETUP_H

#include "engine/game.h"

bool script_open_setup(ek_setup *setup, ek_value *rules, const ek_budget *budget, ek_error *error);
void script_close_setup(ek_setup *setup);

#endif
