/* What a script declares once for all its setups. */
#ifndef EK_SCRIPT_DECLARATIONS_H
#define EK_SCRIPT_DECLARATIONS_H

#include "games/script/load/program.h"

/* Fills the game's rules, presets, strategies and traits. */
void script_read_declarations(lua_State *lua, script_game *script);

#endif
