/* The calls that draw several dice or cards as one question to the oracle, so that exploring takes one branch for each
 * distinct result. */
#ifndef EK_SCRIPT_HANDFULS_H
#define EK_SCRIPT_HANDFULS_H

#include <lua.h>

int script_call_dice(lua_State *lua);
int script_call_dice_sum(lua_State *lua);
int script_call_deal(lua_State *lua);

#endif
