/* Lua has no way to guard a local against writes. So the top-level locals that a function might assign are compared
 * with their frozen values after every turn. */
#ifndef EK_SCRIPT_LOCALS_H
#define EK_SCRIPT_LOCALS_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    lua_Integer count;
    const struct script_watched *watched; /* as many */
} script_locals;

/* Watches an upvalue of the function at this absolute index. `line` is where it may be assigned. */
void script_watch_local(lua_State *lua, int function, int upvalue, int line);

/* Call once, after the last script_watch_local. */
void script_seal_locals(lua_State *lua);

/* Raises if a top-level local has changed. */
void script_check_locals(lua_State *lua);

/* True only where script_check_locals would do nothing. It never raises. */
bool script_locals_pass(lua_State *lua);

/* Puts them back, as a turn that was cut short requires. It never raises, so it needs no run. */
void script_restore_locals(lua_State *lua);

#endif
