/* Lua data as the flat values that players read. None of this counts as the script's instructions, since whether a
 * turn passes its limit must not depend on who plays.
 *
 * A float that is whole becomes an integer, and a function the text "function". A constant that is too large to write
 * out, such as a square that leads to its neighbours, shows its own entries, and the constants among them as texts
 * such as "table 7". */
#ifndef EK_SCRIPT_FLATTEN_H
#define EK_SCRIPT_FLATTEN_H

#include <lua.h>

#include "base/value/flat.h"

/* Appends the value at `index`. */
void script_flatten(lua_State *lua, int index, ek_flat *out);

/* Pushes a flat value as Lua data. Its tables are new ones, even where they were constants. */
void script_push_flat(lua_State *lua, const ek_flat_node *node);

#endif
