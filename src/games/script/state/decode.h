/* An encoded state as Lua tables again. */
#ifndef EK_SCRIPT_DECODE_H
#define EK_SCRIPT_DECODE_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

/* Puts the state that these bytes encode in its slot, and makes them the snapshot. False if they are malformed. Safe on
 * any bytes, those of the snapshot included. */
bool script_state_decode(lua_State *lua, const uint8_t *bytes, size_t size);

#endif
