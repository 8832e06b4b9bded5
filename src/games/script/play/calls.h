/* The table of the calls through which a script plays. */
#ifndef EK_SCRIPT_CALLS_H
#define EK_SCRIPT_CALLS_H

#include <lua.h>

/* Adds them to the table on top of the stack. */
void script_add_game_calls(lua_State *lua);

#endif
