/* What the rest of a turn depends on, in the middle of a call: the state, and each running function with its place in
 * the code and its variables. Two runs with the same continuation go on alike, so a solve can follow them as one. */
#ifndef EK_SCRIPT_CONTINUATION_H
#define EK_SCRIPT_CONTINUATION_H

#include <lua.h>

#include "base/bytes.h"

/* From a call that has only its arguments on the stack. `out` may be NULL. It stays empty where something is out of
 * reach, as within a strategy, whose `choose` keeps variables in C. */
void script_write_continuation(lua_State *lua, ek_bytes *out);

#endif
