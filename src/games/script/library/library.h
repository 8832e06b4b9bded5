/* The part of Lua's standard library that a script gets: nothing that reaches outside, shows an address or depends on
 * what ran before, and nothing whose work goes uncounted. */
#ifndef EK_SCRIPT_LIBRARY_H
#define EK_SCRIPT_LIBRARY_H

#include <lua.h>

/* Fills the table of globals at this absolute index. */
void script_open_library(lua_State *lua, int globals);

#endif
