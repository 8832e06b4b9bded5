/* The calls that draw one thing at a time. Each checks its arguments and asks the oracle. */
#ifndef EK_SCRIPT_DRAWS_H
#define EK_SCRIPT_DRAWS_H

#include <lua.h>

int script_call_roll(lua_State *lua);
int script_call_spin(lua_State *lua);
int script_call_take(lua_State *lua);

int script_call_random(lua_State *lua); /* math.random */
int script_call_shuffle(lua_State *lua);

#endif
