/* The slower walk over a state that could not be encoded, which finds the words for what is wrong. */
#ifndef EK_SCRIPT_REFUSAL_H
#define EK_SCRIPT_REFUSAL_H

#include <lua.h>

/* Raises at `line`. `after` names the function that left the table at `state` so. */
_Noreturn void script_state_refuse(lua_State *lua, int state, int line, const char *after);

/* Raises at `line` if the value at `view` is no valid view. Unlike a state, it may hold a table twice. */
void script_check_view(lua_State *lua, int view, int line);

#endif
