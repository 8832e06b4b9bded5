#include "games/script/tables.h"

#include <stdlib.h>
#include <string.h>

enum { GUARD_CONTENTS = 1, GUARD_NUMBER = 2, KEY_BYTES_AN_INSTRUCTION = 64 };

void script_guard(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    int on_write = lua_gettop(lua), guard = on_write + 1, contents = on_write + 2;
    script_need_stack(lua, 6);
    lua_createtable(lua, 2, 2);
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, index);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, contents);
        lua_pushvalue(lua, -1);
        lua_pushnil(lua);
        lua_rawset(lua, index);
    }
    lua_pushvalue(lua, contents);
    lua_rawseti(lua, guard, GUARD_CONTENTS);
    lua_setfield(lua, guard, "__index");
    lua_pushvalue(lua, on_write);
    lua_setfield(lua, guard, "__newindex");
    lua_setmetatable(lua, index);
    lua_pop(lua, 1);
}

int script_push_contents(lua_State *lua, int index) {
    if (lua_getmetatable(lua, index)) {
        lua_rawgeti(lua, -1, GUARD_CONTENTS);
        lua_replace(lua, -2);
    } else {
        lua_pushvalue(lua, index);
    }
    return lua_gettop(lua);
}

/* A guard is made with room for all it ever holds, so its array stays as it is. */
lua_Integer script_guarded_number(const script_raw_table *guarded) {
    const script_raw_slot *number = &guarded->metatable->array[GUARD_NUMBER - 1];
    return script_raw_is_empty(number) ? 0 : number->as.integer;
}

lua_Integer script_constant_number(lua_State *lua, int index) {
    if (!lua_istable(lua, index)) return 0;
    const script_raw_table *table = script_raw_table_at(lua, index);
    return table->metatable != NULL ? script_guarded_number(table) : 0;
}

void script_set_constant_number(lua_State *lua, int index, lua_Integer number) {
    lua_getmetatable(lua, index);
    lua_pushinteger(lua, number);
    lua_rawseti(lua, -2, GUARD_NUMBER);
    lua_pop(lua, 1);
}

static inline bool has_item(lua_State *lua, int contents, const script_raw_table *table, lua_Integer position) {
    if ((lua_Unsigned)position <= script_raw_array_size(table))
        return !script_raw_is_empty(&table->array[position - 1]);
    if (script_raw_has_no_nodes(table)) return false;
    bool present = lua_rawgeti(lua, contents, position) != LUA_TNIL;
    lua_pop(lua, 1);
    return present;
}

/* Lua's own search starts from the table's capacity, which differs between a state that grew in play and the same state
 * loaded. This one always starts from 1. */
lua_Integer script_length(lua_State *lua, int contents) {
    const script_raw_table *table = script_raw_table_at(lua, contents);
    lua_Integer present = 0, absent = 1;
    while (has_item(lua, contents, table, absent)) {
        present = absent;
        if (absent == LUA_MAXINTEGER) return absent;
        absent = absent > LUA_MAXINTEGER / 2 ? LUA_MAXINTEGER : absent * 2;
    }
    while (absent - present > 1) {
        lua_Integer middle = present + (absent - present) / 2;
        if (has_item(lua, contents, table, middle))
            present = middle;
        else
            absent = middle;
    }
    return present;
}

lua_Integer script_list_length(lua_State *lua, int contents) {
    const script_raw_table *table = script_raw_table_at(lua, contents);
    size_t leading = script_raw_leading_items(table);
    if (leading == script_raw_array_size(table) && script_raw_has_no_nodes(table)) return (lua_Integer)leading;
    script_charge_walk(lua, contents);
    lua_Integer count = 0, highest = 0;
    for (lua_pushnil(lua); lua_next(lua, contents); count++) {
        lua_pop(lua, 1);
        lua_Integer position = lua_isinteger(lua, -1) ? lua_tointeger(lua, -1) : 0;
        if (position < 1) {
            lua_pop(lua, 1);
            return -1;
        }
        if (position > highest) highest = position;
    }
    return highest == count ? count : -1;
}

static script_key key_on_top(lua_State *lua) {
    script_key key = {.kind = SCRIPT_KEY_OTHER};
    switch (lua_type(lua, -1)) {
    case LUA_TSTRING:
        key.kind = SCRIPT_KEY_TEXT;
        key.text = lua_tolstring(lua, -1, &key.length);
        return key;
    case LUA_TNUMBER:
        if (lua_isinteger(lua, -1)) return (script_key){.kind = SCRIPT_KEY_INTEGER, .integer = lua_tointeger(lua, -1)};
        return (script_key){.kind = SCRIPT_KEY_REAL, .real = lua_tonumber(lua, -1)};
    case LUA_TBOOLEAN: return (script_key){.kind = SCRIPT_KEY_BOOLEAN, .integer = lua_toboolean(lua, -1)};
    default: return key;
    }
}

static double key_number(const script_key *key) {
    return key->kind == SCRIPT_KEY_REAL ? key->real : (double)key->integer;
}

static int compare_keys(const void *left, const void *right) {
    const script_key *a = left, *b = right;
    bool numbers = a->kind <= SCRIPT_KEY_REAL && b->kind <= SCRIPT_KEY_REAL;
    if (numbers && key_number(a) != key_number(b)) return key_number(a) < key_number(b) ? -1 : 1;
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    if (a->kind != SCRIPT_KEY_TEXT) return (a->integer > b->integer) - (a->integer < b->integer);
    int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return order != 0 ? order : (a->length > b->length) - (a->length < b->length);
}

static void insert_key(script_key *keys, size_t count, script_key key) {
    for (; count > 0 && compare_keys(&keys[count - 1], &key) > 0; count--) keys[count] = keys[count - 1];
    keys[count] = key;
}

/* Fills as many as there is room for, and counts them all. */
static void gather_keys(lua_State *lua, int contents, script_keys *keys, size_t room) {
    keys->count = keys->cost = 0;
    keys->unordered = false;
    for (lua_pushnil(lua); lua_next(lua, contents); keys->count++) {
        lua_pop(lua, 1);
        if (keys->count >= room) continue;
        script_key key = key_on_top(lua);
        keys->unordered |= key.kind == SCRIPT_KEY_OTHER;
        keys->cost += 1 + key.length / KEY_BYTES_AN_INSTRUCTION;
        if (keys->keys == keys->few)
            insert_key(keys->keys, keys->count, key);
        else
            keys->keys[keys->count] = key;
    }
}

void script_sort_keys(lua_State *lua, int contents, script_keys *keys) {
    script_need_stack(lua, 8);
    keys->keys = keys->few;
    gather_keys(lua, contents, keys, EK_COUNT(keys->few));
    if (keys->count <= EK_COUNT(keys->few)) {
        lua_pushnil(lua);
    } else {
        keys->keys = lua_newuserdatauv(lua, keys->count * sizeof(script_key), 0);
        gather_keys(lua, contents, keys, keys->count);
        qsort(keys->keys, keys->count, sizeof(script_key), compare_keys);
    }
    keys->cost *= 64 - (unsigned)__builtin_clzll(keys->count | 8);
}

void script_sort_keys_for(lua_State *lua, int contents, script_keys *keys, const char *caller) {
    script_charge_walk(lua, contents);
    script_sort_keys(lua, contents, keys);
    if (keys->unordered)
        SCRIPT_RAISE(lua,
                     "%s has a table or a function as a key, and those have no order. Use numbers or strings as keys.",
                     caller);
    script_charge(lua, keys->cost);
}

void script_push_key(lua_State *lua, const script_key *key) {
    switch (key->kind) {
    case SCRIPT_KEY_INTEGER: lua_pushinteger(lua, key->integer); break;
    case SCRIPT_KEY_REAL: lua_pushnumber(lua, key->real); break;
    case SCRIPT_KEY_TEXT: lua_pushlstring(lua, key->text, key->length); break;
    case SCRIPT_KEY_BOOLEAN: lua_pushboolean(lua, key->integer != 0); break;
    case SCRIPT_KEY_OTHER: lua_pushnil(lua); break;
    }
}

int script_push_value(lua_State *lua, int contents, const script_key *key) {
    if (key->kind == SCRIPT_KEY_INTEGER) return lua_rawgeti(lua, contents, key->integer);
    script_push_key(lua, key);
    return lua_rawget(lua, contents);
}

bool script_to_whole(lua_State *lua, int index, lua_Integer *number) {
    int whole = 0;
    *number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &whole) : 0;
    return whole;
}
