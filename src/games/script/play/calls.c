#include "games/script/play/calls.h"

#include <lauxlib.h>
#include <string.h>

#include "games/script/play/choose.h"
#include "games/script/play/draws.h"
#include "games/script/play/play.h"
#include "games/script/play/words.h"
#include "games/script/sandbox/show.h"

enum { MOST_SAID = 100 };

static int call_say(lua_State *lua) {
    script_play *play = script_play_for(lua, "say", MOST_SAID, "say(text)");
    if (play->oracle->say == NULL) return 0;
    for (int i = 1, count = lua_gettop(lua); i <= count && !(play->words.own && play->words.full); i++) {
        char shown[sizeof(script_shown) * 2];
        size_t length = 0;
        const char *text = shown;
        if (lua_type(lua, i) == LUA_TSTRING) {
            text = lua_tolstring(lua, i, &length);
        } else {
            script_show_in(lua, i, shown, sizeof shown);
            length = strlen(shown);
        }
        script_add_words(&play->words, text, length);
    }
    return 0;
}

void script_add_game_calls(lua_State *lua) {
    static const luaL_Reg calls[] = {{"roll", script_call_roll}, {"spin", script_call_spin},
                                     {"take", script_call_take}, {"choose", script_call_choose},
                                     {"say", call_say},          {NULL, NULL}};
    luaL_setfuncs(lua, calls, 0);
}
