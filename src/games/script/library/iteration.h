/* `pairs` and `next`, which go in the order of the keys. Lua's own order depends on addresses and on how a table grew.
 */
#ifndef EK_SCRIPT_ITERATION_H
#define EK_SCRIPT_ITERATION_H

#include <lua.h>

int script_pairs(lua_State *lua);
int script_next(lua_State *lua);

#endif
