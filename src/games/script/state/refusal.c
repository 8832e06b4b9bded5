#include "games/script/state/refusal.h"

#include <stdio.h>
#include <string.h>

#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/layout.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/tables.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/codec.h"

typedef struct {
    lua_State *lua;
    int line;
    const char *after;
    char path[200];
} inspector;

static const char what_fits[] = "The state holds only integers, booleans, strings and tables of them.";

static void inspect_table(inspector *look, int table, int depth);

static void inspect_value(inspector *look, int value, int depth) {
    lua_State *lua = look->lua;
    lua_Integer whole = 0;
    int type = lua_type(lua, value);
    if (type == LUA_TTABLE) inspect_table(look, value, depth + 1);
    if (type == LUA_TFUNCTION || (type == LUA_TNUMBER && !script_to_whole(lua, value, &whole)))
        script_raise_at(lua, look->line, "after %s, %s is %s. %s%s", look->after, look->path,
                        script_show(lua, value).text, what_fits,
                        type == LUA_TNUMBER ? " Divide with //, or count in smaller units." : "");
}

/* In sorted order, so that of several faults the same one is always named. */
static void inspect_table(inspector *look, int table, int depth) {
    lua_State *lua = look->lua;
    if (script_constant_number(lua, table) != 0) return;
    if (!script_first_visit(lua, script_vm_of(lua)->codec, script_raw_table_at(lua, table)))
        script_raise_at(
            lua, look->line,
            "after %s, %s is a table that the state already holds, so the state is cyclic or shares a part. "
            "Keep each table in one place, and refer to it by a name or a number.",
            look->after, look->path);
    if (depth > SCRIPT_MAX_DEPTH)
        script_raise_at(lua, look->line, "after %s, the state's tables are nested more than %d deep, at %s.",
                        look->after, SCRIPT_MAX_DEPTH, look->path);
    script_keys keys;
    script_sort_keys(lua, table, &keys);
    size_t length = strlen(look->path);
    for (size_t i = 0; i < keys.count; i++) {
        const script_key *key = &keys.keys[i];
        look->path[length] = '\0';
        if (key->kind == SCRIPT_KEY_REAL || key->kind == SCRIPT_KEY_OTHER)
            script_raise_at(lua, look->line, "after %s, %s has %s as a key. Keys are integers, strings or booleans.",
                            look->after, look->path,
                            key->kind == SCRIPT_KEY_REAL ? "a fraction" : "a table or a function");
        script_push_value(lua, table, key);
        if (!lua_isinteger(lua, -1)) {
            snprintf(look->path + length, sizeof look->path - length, "%s", script_show_step(lua, key).text);
            inspect_value(look, lua_gettop(lua), depth);
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

void script_state_refuse(lua_State *lua, int state, int line, const char *after) {
    inspector look = {.lua = lua, .line = line, .after = after, .path = "state"};
    script_walk_start(script_vm_of(lua)->codec);
    inspect_table(&look, state, 1);
    script_raise_at(lua, line,
                    "after %s, the state needs more than its %d MiB of memory. Keep only what the rest of the game "
                    "depends on.",
                    after, SCRIPT_MAX_STATE >> 20);
}
