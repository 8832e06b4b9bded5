/* The calls that draw one result. Each checks its arguments and puts one question to the oracle. */
#ifndef EK_SCRIPT_DRAWS_H
#define EK_SCRIPT_DRAWS_H

#include <lua.h>

int script_call_roll(lua_State *lua);
int script_call_spin(lua_State *lua);
int script_call_take(lua_State *lua);

#endif
