/* Lua values as a designer would write them, for messages and replays. Never an address. */
#ifndef EK_SCRIPT_SHOW_H
#define EK_SCRIPT_SHOW_H

#include "games/script/sandbox/keys.h"

/* Writes valid UTF-8 into `text`, ending in "..." where the value does not fit. */
void script_show_in(lua_State *lua, int index, char *text, size_t size);

/* Use these in place: `script_show(lua, 1).text`. */
typedef struct {
    char text[100];
} script_shown;

script_shown script_show(lua_State *lua, int index);

/* As the last step of a path: `.name`, `[3]` or `["two words"]`. */
script_shown script_show_step(lua_State *lua, const script_key *key);

#endif
