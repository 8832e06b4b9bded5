/* The part of Lua's standard library that a script gets: nothing that reaches outside, shows an address or depends on
 * what ran before, and nothing whose work goes uncounted. */
#ifndef EK_SCRIPT_LIBRARY_H
#define EK_SCRIPT_LIBRARY_H

#include <lua.h>

/* Fills the table of globals at this absolute index. */
void script_open_library(lua_State *lua, int globals);

/* string.find, for plain text alone: matching a pattern can take time without bound. */
int script_find_text(lua_State *lua);

#endif
