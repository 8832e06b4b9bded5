#include "games/script/state/refusal.h"

#include <stdio.h>
#include <string.h>

#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/tables.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/codec.h"

typedef struct {
    lua_State *lua;
    int line;
    const char *after;
    bool is_view;
    int open; /* in a view: the stack index of the set of tables that are being inspected */
    char path[200];
} inspector;

static void inspect_table(inspector *look, int table, int depth);

static void inspect_value(inspector *look, int value, int depth) {
    lua_State *lua = look->lua;
    lua_Integer whole = 0;
    int type = lua_type(lua, value);
    if (type == LUA_TTABLE) inspect_table(look, value, depth + 1);
    if (type == LUA_TFUNCTION || (type == LUA_TNUMBER && !script_to_whole(lua, value, &whole)))
        script_raise_at(lua, look->line,
                        "after %s, %s is %s. %s holds only integers, booleans, strings and tables of them.%s",
                        look->after, look->path, script_show(lua, value).text, look->is_view ? "A view" : "The state",
                        type == LUA_TNUMBER ? " Divide with //, or count in smaller units." : "");
}

static void mark_open(const inspector *look, int table, bool open) {
    if (!look->is_view) return;
    lua_pushboolean(look->lua, open);
    lua_rawsetp(look->lua, look->open, lua_topointer(look->lua, table));
}

/* False for a table that a view has shown already, which is no fault unless it holds itself. */
static bool enter(const inspector *look, int table) {
    lua_State *lua = look->lua;
    if (script_first_visit(lua, script_vm_of(lua)->codec, lua_topointer(lua, table))) {
        mark_open(look, table, true);
        return true;
    }
    if (!look->is_view)
        script_raise_at(
            lua, look->line,
            "after %s, %s is a table that the state already holds, so the state is cyclic or shares a part. "
            "Keep each table in one place, and refer to it by a name or a number.",
            look->after, look->path);
    lua_rawgetp(lua, look->open, lua_topointer(lua, table));
    if (lua_toboolean(lua, -1))
        script_raise_at(lua, look->line, "after view, %s is a table that holds itself.", look->path);
    lua_pop(lua, 1);
    return false;
}

/* In sorted order, so that of several faults the same one is always named. */
static void inspect_table(inspector *look, int table, int depth) {
    lua_State *lua = look->lua;
    if (script_constant_number(lua, table) != 0) return;
    if (!enter(look, table)) return;
    if (depth > SCRIPT_MAX_DEPTH)
        script_raise_at(lua, look->line, "after %s, the %s's tables are nested more than %d deep, at %s.", look->after,
                        look->is_view ? "view" : "state", SCRIPT_MAX_DEPTH, look->path);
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
    mark_open(look, table, false);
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

void script_check_view(lua_State *lua, int view, int line) {
    lua_newtable(lua);
    inspector look = {
        .lua = lua, .line = line, .after = "view", .is_view = true, .open = lua_gettop(lua), .path = "view"};
    script_walk_start(script_vm_of(lua)->codec);
    inspect_value(&look, view, 0);
    lua_pop(lua, 1);
}
