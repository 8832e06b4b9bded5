#include "games/script/library/iteration.h"

#include <lauxlib.h>

#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/tables.h"
#include "games/script/sandbox/vm.h"

enum { LONGEST_SCANNED = 256 }; /* entries; `next` sorts a longer table once, rather than scan it for each key */

/* Its upvalues are the sorted keys and the place of the last one given. That place is only a short cut: the result
 * follows from the arguments, so an iterator kept at the top level carries nothing from one turn to the next. */
static int next_pair(lua_State *lua) {
    const int keys = lua_upvalueindex(1), last_place = lua_upvalueindex(2);
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    lua_Integer place = lua_isnil(lua, 2) ? 0 : lua_tointeger(lua, last_place);
    lua_rawgeti(lua, keys, place);
    if (!lua_rawequal(lua, -1, 2)) {
        for (place = 1; lua_rawgeti(lua, keys, place) != LUA_TNIL && !lua_rawequal(lua, -1, 2); place++)
            lua_pop(lua, 1);
        script_charge(lua, (uint64_t)place);
    }
    while (lua_rawgeti(lua, keys, ++place) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_gettable(lua, 1) != LUA_TNIL) {
            lua_pushinteger(lua, place);
            lua_replace(lua, last_place);
            return 2;
        }
        lua_pop(lua, 2);
        script_charge(lua, 1);
    }
    return 1;
}

int script_pairs(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    script_keys keys;
    script_sort_keys_for(lua, script_push_contents(lua, 1), &keys, "the table given to pairs");
    lua_createtable(lua, (int)keys.count, 0);
    for (size_t i = 0; i < keys.count; i++) {
        script_push_key(lua, &keys.keys[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_pair, 2);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

/* SCRIPT_SLOT_TRAVERSAL is a list of these, for the long table that `next` last went through in this run. */
enum { TRAVERSED_TABLE = 1, TRAVERSAL_ITERATOR, TRAVERSAL_LAST_KEY };

/* If this call continues that traversal, takes its next step. */
static bool continue_traversal(lua_State *lua) {
    if (lua_isnil(lua, 2) || !script_vm_of(lua)->traversing) return false;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_TRAVERSAL);
    int traversal = lua_gettop(lua);
    lua_rawgeti(lua, traversal, TRAVERSED_TABLE);
    lua_rawgeti(lua, traversal, TRAVERSAL_LAST_KEY);
    if (!lua_rawequal(lua, -2, 1) || !lua_rawequal(lua, -1, 2)) return false;
    lua_rawgeti(lua, traversal, TRAVERSAL_ITERATOR);
    lua_insert(lua, -3);
    lua_call(lua, 2, 2);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, traversal, TRAVERSAL_LAST_KEY);
    return true;
}

/* The key that is being given is on top of the stack. */
static void start_traversal(lua_State *lua) {
    lua_createtable(lua, TRAVERSAL_LAST_KEY, 0);
    lua_pushvalue(lua, 1);
    lua_rawseti(lua, -2, TRAVERSED_TABLE);
    lua_pushcfunction(lua, script_pairs);
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 1);
    lua_rawseti(lua, -2, TRAVERSAL_ITERATOR);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, TRAVERSAL_LAST_KEY);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_TRAVERSAL);
    script_vm_of(lua)->traversing = true;
}

static script_key ordered_key(lua_State *lua, int index) {
    script_key key = script_key_at(lua, index);
    if (key.kind == SCRIPT_KEY_OTHER) script_refuse_unordered(lua, "the table given to next");
    return key;
}

int script_next(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    if (continue_traversal(lua)) return lua_isnil(lua, -2) ? 1 : 2;
    bool from_start = lua_isnil(lua, 2);
    script_key last = from_start ? (script_key){0} : ordered_key(lua, 2), least = {.kind = SCRIPT_KEY_OTHER};
    int contents = script_push_contents(lua, 1);
    uint64_t entries = 0;
    for (lua_pushnil(lua); lua_next(lua, contents); lua_pop(lua, 1), entries++) {
        script_key key = ordered_key(lua, -2);
        if ((from_start || script_compare_keys(&key, &last) > 0) && script_compare_keys(&key, &least) < 0) least = key;
    }
    script_note_walk(lua, contents, entries);
    script_charge(lua, (1 + entries) * script_meter_weight(&script_vm_of(lua)->meter));
    script_push_key(lua, &least);
    if (lua_isnil(lua, -1)) return 1;
    if (!from_start && entries > LONGEST_SCANNED) start_traversal(lua);
    script_push_value(lua, contents, &least);
    return 2;
}
