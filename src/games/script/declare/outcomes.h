/* `sides` and `outcomes`, which may follow from the rules. */
#ifndef EK_SCRIPT_OUTCOMES_H
#define EK_SCRIPT_OUTCOMES_H

#include <lua.h>

#include "engine/game.h"

/* Fills the sides and outcomes of `setup`, with their names in its arena. */
void script_read_outcomes(lua_State *lua, ek_setup *setup);

#endif
