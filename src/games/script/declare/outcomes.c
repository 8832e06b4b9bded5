/* Adds the names in the list on top of the stack. */
#include "games/script/declare/outcomes.h"

#include "base/text/text.h"
#include "games/script/declare/names.h"
#include "games/script/diagnose/missing.h"
#include "games/script/load/program.h"
#include "games/script/load/top_level.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/locals.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/tables.h"

static void add_outcomes(lua_State *lua, ek_setup *setup, script_name_kind kind, int line) {
    bool are_sides = kind == SCRIPT_SIDE_NAME;
    const char *global = are_sides ? "sides" : "outcomes";
    int most = are_sides ? EK_MAX_SIDES : SCRIPT_MAX_OWN_OUTCOMES, declared = lua_gettop(lua);
    lua_Integer count = lua_istable(lua, declared) ? script_list_length(lua, script_push_contents(lua, declared)) : -1;
    if (count < 0)
        script_raise_at(lua, line, "%s must be a list of names, such as { \"first\", \"second\" }%s, not %s.", global,
                        are_sides ? ", or a function that returns one" : "", script_show(lua, declared).text);
    if (count < are_sides || count > most)
        script_raise_at(lua, line, "%s has %lld names; it may have %d to %d.%s", global, count, are_sides, most,
                        count == 0 ? " Write each in quotes, as in { \"first\", \"second\" }." : "");
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, declared + 1, i);
        const char *name = script_check_name(lua, -1, kind, line);
        for (size_t other = 0; other < setup->outcome_count; other++)
            if (ek_name_matches(name, setup->outcomes[other]))
                script_raise_at(lua, line,
                                "\"%s\" in %s clashes with \"%s\": each side and outcome needs its own name.", name,
                                global, setup->outcomes[other]);
        setup->outcomes[setup->outcome_count++] = ek_arena_text(&setup->arena, name);
        lua_pop(lua, 1);
    }
}

void script_read_outcomes(lua_State *lua, ek_setup *setup) {
    int line = script_push_global(lua, "sides");
    if (lua_isnil(lua, -1))
        script_raise_missing(lua, script_game_of(setup), "sides", line,
                             "The script needs a global list of sides, such as sides = { \"first\", \"second\" }");
    if (lua_isfunction(lua, -1)) {
        script_push_global(lua, "rules");
        lua_call(lua, 1, 1);
        script_check_locals(lua);
    }
    add_outcomes(lua, setup, SCRIPT_SIDE_NAME, line);
    setup->side_count = setup->outcome_count;
    setup->outcomes[setup->outcome_count++] = "draw";
    line = script_push_global(lua, "outcomes");
    if (!lua_isnil(lua, -1)) add_outcomes(lua, setup, SCRIPT_OUTCOME_NAME, line);
}
