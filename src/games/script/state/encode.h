/* A script's state as bytes. It is encoded after every turn, whether or not anyone saves it. That one walk checks it,
 * so a fault shows at the same turn in direct play and in the state graph, and it keeps the state at the start of the
 * turn for an error's report. */
#ifndef EK_SCRIPT_ENCODE_H
#define EK_SCRIPT_ENCODE_H

#include <lua.h>
#include <stdbool.h>

/* Encodes the table at `state`, the top of the stack, as the interpreter's snapshot, and turns numbers such as 2.0 in
 * it into integers. With `ordered`, which takes longer, equal states give equal bytes. If it is no valid state, this
 * gives false and leaves the snapshot's bytes as they were. */
bool script_state_encode(lua_State *lua, int state, bool ordered);

#endif
