/* A script's top level. It runs once under the default rules to find what the game declares, and again in every
 * interpreter of a setup, where `rules` holds that setup's values from the moment it is assigned. So what the top level
 * works out from the rules is always right. */
#ifndef EK_SCRIPT_TOP_LEVEL_H
#define EK_SCRIPT_TOP_LEVEL_H

#include "games/script/load/program.h"

/* Runs it in a new interpreter and freezes what it made. `rules` is every rule, or NULL for the defaults. */
void script_run_top_level(lua_State *lua, const script_game *script, const ek_value *rules);

/* Pushes a global, and gives the line on which it was assigned, or 0. */
int script_push_global(lua_State *lua, const char *name);

#endif
