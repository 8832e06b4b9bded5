#include "games/script/sandbox/keys.h"

#include <stdlib.h>
#include <string.h>

#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/tables.h"

enum { KEY_BYTES_PER_INSTRUCTION = 64 };

script_key script_key_at(lua_State *lua, int index) {
    script_key key = {.kind = SCRIPT_KEY_OTHER};
    switch (lua_type(lua, index)) {
    case LUA_TSTRING:
        key.kind = SCRIPT_KEY_TEXT;
        key.text = lua_tolstring(lua, index, &key.length);
        return key;
    case LUA_TNUMBER:
        if (lua_isinteger(lua, index))
            return (script_key){.kind = SCRIPT_KEY_INTEGER, .integer = lua_tointeger(lua, index)};
        return (script_key){.kind = SCRIPT_KEY_REAL, .real = lua_tonumber(lua, index)};
    case LUA_TBOOLEAN: return (script_key){.kind = SCRIPT_KEY_BOOLEAN, .integer = lua_toboolean(lua, index)};
    default: return key;
    }
}

static double key_number(const script_key *key) {
    return key->kind == SCRIPT_KEY_REAL ? key->real : (double)key->integer;
}

int script_compare_keys(const void *left, const void *right) {
    const script_key *a = left, *b = right;
    bool numbers = a->kind <= SCRIPT_KEY_REAL && b->kind <= SCRIPT_KEY_REAL;
    if (numbers && key_number(a) != key_number(b)) return key_number(a) < key_number(b) ? -1 : 1;
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    if (a->kind != SCRIPT_KEY_TEXT) return (a->integer > b->integer) - (a->integer < b->integer);
    int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return order != 0 ? order : (a->length > b->length) - (a->length < b->length);
}

static void insert_key(script_key *keys, size_t count, script_key key) {
    for (; count > 0 && script_compare_keys(&keys[count - 1], &key) > 0; count--) keys[count] = keys[count - 1];
    keys[count] = key;
}

/* Fills as many as there is room for, and counts them all. */
static void gather_keys(lua_State *lua, int contents, script_keys *keys, size_t room) {
    keys->count = keys->cost = 0;
    keys->unordered = false;
    for (lua_pushnil(lua); lua_next(lua, contents); keys->count++) {
        lua_pop(lua, 1);
        if (keys->count >= room) continue;
        script_key key = script_key_at(lua, -1);
        keys->unordered |= key.kind == SCRIPT_KEY_OTHER;
        keys->cost += 1 + key.length / KEY_BYTES_PER_INSTRUCTION;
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
        qsort(keys->keys, keys->count, sizeof(script_key), script_compare_keys);
    }
    keys->cost *= 64 - (unsigned)__builtin_clzll(keys->count | 8);
}

void script_refuse_unordered(lua_State *lua, const char *caller) {
    SCRIPT_RAISE(lua, "%s has a table or a function as a key, and those have no order. Use numbers or strings as keys.",
                 caller);
}

void script_sort_keys_for(lua_State *lua, int contents, script_keys *keys, const char *caller) {
    script_sort_keys(lua, contents, keys);
    script_note_walk(lua, contents, keys->count);
    if (keys->unordered) script_refuse_unordered(lua, caller);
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
