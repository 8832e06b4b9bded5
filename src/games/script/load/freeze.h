/* Only the state may change during play. So once the top level has run, every table that a script can still reach is
 * guarded against writes, and the top-level locals that a function might assign are watched. */
#ifndef EK_SCRIPT_FREEZE_H
#define EK_SCRIPT_FREEZE_H

#include <lua.h>

#include "games/script/load/source.h"

/* Freezes all that can be reached from the value at `index`, which includes the table at `globals`. Tables are numbered
 * in an order that follows from the script and its rules alone, so a state can refer to one by number. */
void script_freeze(lua_State *lua, const script_source *source, int index, int globals);

/* The error for a write to a frozen table, which has the table at index 1 and the key at 2. */
int script_refuse_change(lua_State *lua);

#endif
