/* Lua has no way to guard a local against writes. So the top-level locals that a function might assign are compared
 * with their frozen values after every turn. */
#ifndef EK_SCRIPT_LOCALS_H
#define EK_SCRIPT_LOCALS_H

#include <lua.h>

/* Watches an upvalue of the function at this absolute index. `line` is where it may be assigned. */
void script_watch_local(lua_State *lua, int function, int upvalue, int line);

/* Raises if a top-level local has changed. */
void script_check_locals(lua_State *lua);

/* Puts them back, as a turn that was cut short requires. It never raises, so it needs no run. */
void script_restore_locals(lua_State *lua);

#endif
