/* The table of the calls through which a script plays. */
#ifndef EK_SCRIPT_CALLS_H
#define EK_SCRIPT_CALLS_H

#include "games/script/load/program.h"
#include "games/script/load/usage.h"

/* Adds them to the globals, which already have the libraries. A newer name is left nil for a script that has its own
 * use for it, since scripts were written before it was ours. */
void script_add_game_calls(lua_State *lua, int globals, const script_usage *usage);

/* Whether the script may use the call of this name, and not something of its own. `library` is NULL for a global. */
bool script_may_call(const script_game *script, const char *library, const char *name);

#endif
