/* `choose`: it puts a decision to the oracle, shows its details to a player that asks, and follows the script's own
 * strategies. */
#ifndef EK_SCRIPT_CHOOSE_H
#define EK_SCRIPT_CHOOSE_H

#include <lua.h>

int script_call_choose(lua_State *lua);

#endif
