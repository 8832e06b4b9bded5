/* `rules`, `rule_info` and `presets` as the declarations that a built-in game has. */
#ifndef EK_SCRIPT_RULES_H
#define EK_SCRIPT_RULES_H

#include "games/script/load/program.h"

void script_read_rules(lua_State *lua, script_game *script);

#endif
