/* `view` and `twin`: the script's functions that only look at the state. They run when a player asks, so each has an
 * allowance of its own: whether a turn passes its limit must not depend on who plays. */
#ifndef EK_SCRIPT_VIEW_H
#define EK_SCRIPT_VIEW_H

#include "games/script/play/play.h"

/* Pushes what `side` can see now: the state itself in a script without `view`, and an empty table during `setup`. */
void script_push_view(lua_State *lua, script_play *play, size_t side);

/* Replaces the option on top of the stack with what `twin` makes of it. */
void script_push_twin(lua_State *lua, script_play *play);

/* Pushes the state, or during `setup` an empty table, and then gives false. */
bool script_push_state(lua_State *lua);

#endif
