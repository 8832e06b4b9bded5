#include "games/script/play/calls.h"

#include <lauxlib.h>
#include <string.h>

#include "games/script/declare/names.h"
#include "games/script/library/iteration.h"
#include "games/script/library/library.h"
#include "games/script/load/program.h"
#include "games/script/load/source.h"
#include "games/script/load/usage.h"
#include "games/script/play/choose.h"
#include "games/script/play/draws.h"
#include "games/script/play/handfuls.h"
#include "games/script/play/play.h"
#include "games/script/play/words.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/vm.h"

enum { MOST_SAID = 100, COUNT_COST = 4 };

static int call_say(lua_State *lua) {
    script_play *play = script_vm_of(lua)->play;
    if (play != NULL && play->caller == SCRIPT_IN_VIEW) return 0;
    play = script_play_for(lua, "say", MOST_SAID, "say(text)");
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

/* Scripts from elsewhere often print as they load, when there is no replay to show it. */
static int call_print(lua_State *lua) { return script_vm_of(lua)->play == NULL ? 0 : call_say(lua); }

static int call_count(lua_State *lua) {
    script_play *play = script_play_for(lua, "count", 2, "count(\"sixes\"), or count(\"points\", 3)");
    if (play->caller == SCRIPT_IN_STRATEGY) SCRIPT_RAISE(lua, "a strategy may roll and spin, but not count.");
    ek_symbol name = {0};
    if (script_name_fault(lua, 1, SCRIPT_MEASURE_NAME) != NULL)
        script_check_name(lua, 1, SCRIPT_MEASURE_NAME, script_current_line(lua));
    name.text = lua_tolstring(lua, 1, &name.length);
    lua_Integer amount = 1;
    if (!lua_isnone(lua, 2) && !script_to_measure(lua, 2, &amount))
        SCRIPT_RAISE(lua, "count adds a whole number from -2^31 to 2^31 to \"%s\", not %s.", name.text,
                     script_show(lua, 2).text);
    script_charge(lua, COUNT_COST);
    if (play->oracle->count == NULL) return 0;
    name.hash = ek_text_hash(name.text, name.length);
    ek_count_result result = play->oracle->count(play->oracle, &name, amount);
    if (result == EK_COUNT_OVERFLOWS)
        SCRIPT_RAISE(lua, "the counter \"%s\" overflows: its total in one game must stay within -2^31 to 2^31.",
                     name.text);
    if (result == EK_COUNT_TOO_MANY)
        SCRIPT_RAISE(lua, "\"%s\" is one counter too many. Count under fewer names, and put no number in a name.",
                     name.text);
    return 0;
}

static const struct {
    const char *library, *name;
    lua_CFunction function;
    bool yields; /* to a script that has its own use for the name */
} calls[] = {
    {NULL, "roll", script_call_roll, false},
    {NULL, "spin", script_call_spin, false},
    {NULL, "take", script_call_take, false},
    {NULL, "choose", script_call_choose, false},
    {NULL, "say", call_say, false},
    {NULL, "print", call_print, true},
    {NULL, "count", call_count, true},
    {NULL, "dice", script_call_dice, true},
    {NULL, "dice_sum", script_call_dice_sum, true},
    {NULL, "deal", script_call_deal, true},
    {NULL, "shuffle", script_call_shuffle, true},
    {NULL, "next", script_next, true},
    {"math", "random", script_call_random, true},
    {"string", "find", script_find_text, true},
};

/* It assigns the name somewhere, or only ever tests it, as in `local shuffle = shuffle or my_shuffle`. */
static bool has_own_use(const script_usage *usage, const char *library, const char *name) {
    if (script_find_use(usage, library, name, SCRIPT_USE_WRITE) > 0) return true;
    return script_find_use(usage, library, name, SCRIPT_USE_TEST) > 0 &&
           script_find_use(usage, library, name, SCRIPT_USE_READ) == 0;
}

void script_add_game_calls(lua_State *lua, int globals, const script_usage *usage) {
    for (size_t i = 0; i < EK_COUNT(calls); i++) {
        if (calls[i].yields && has_own_use(usage, calls[i].library, calls[i].name)) continue;
        if (calls[i].library != NULL)
            lua_getfield(lua, globals, calls[i].library);
        else
            lua_pushvalue(lua, globals);
        lua_pushcfunction(lua, calls[i].function);
        lua_setfield(lua, -2, calls[i].name);
        lua_pop(lua, 1);
    }
}

bool script_may_call(const script_game *script, const char *library, const char *name) {
    for (size_t i = 0; i < EK_COUNT(calls); i++)
        if (calls[i].yields && strcmp(calls[i].name, name) == 0 && has_own_use(&script->usage, library, name))
            return false;
    if (script_source_reaches_globals(&script->source)) return true;
    if (library != NULL) return script_source_mentions(&script->source, name); /* the library may have an alias */
    return script_find_use(&script->usage, NULL, name, SCRIPT_USE_READ) > 0 ||
           script_find_use(&script->usage, NULL, name, SCRIPT_USE_TEST) > 0;
}
