/* The `table` library. Lua's own would take a list's length from its layout, sort with random pivots, and run for as
 * long as it is told to without a single instruction being counted. */
#ifndef EK_SCRIPT_LISTS_H
#define EK_SCRIPT_LISTS_H

#include <lua.h>

void script_push_list_library(lua_State *lua);

#endif
