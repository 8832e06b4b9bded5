/* A script's state between Lua and bytes. It is encoded after every turn, whether or not anyone saves it. That one walk
 * checks it, so a fault shows at the same turn in direct play and in the state graph, and it keeps the state at the
 * start of the turn for an error's report. */
#ifndef EK_SCRIPT_STATE_H
#define EK_SCRIPT_STATE_H

#include "games/script/vm.h"

/* Once for each interpreter, before the rest. */
void script_codec_open(lua_State *lua);

/* Encodes the table at `state`, the top of the stack, as the interpreter's snapshot, and turns numbers such as 2.0 in
 * it into integers. With `ordered`, which takes longer, equal states give equal bytes. If it is no valid state, this
 * gives false and leaves the snapshot's bytes as they were. */
bool script_state_encode(lua_State *lua, int state, bool ordered);

/* Puts the state that these bytes encode in its slot, and makes them the snapshot. False if they are malformed. Safe on
 * any bytes, those of the snapshot included. */
bool script_state_decode(lua_State *lua, const uint8_t *bytes, size_t size);

/* Says why the table at `state` could not be encoded. `after` names the function that left it so. */
_Noreturn void script_state_refuse(lua_State *lua, int state, int line, const char *after);

/* A hash of the values from index `first` to `last`, and of all they hold, for seeing whether any has changed. It
 * takes any values, and holds only within one run. */
uint64_t script_fingerprint(lua_State *lua, int first, int last);

#endif
