#include "games/script/state/convert.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/tables.h"

enum { ROOM = 8 << 20 };

script_converter script_converter_open(ek_arena *arena) { return (script_converter){.arena = arena, .room = ROOM}; }

static void note_fault(script_converter *converter, const char *fault) {
    if (converter->fault == NULL) converter->fault = fault;
}

static void spend(script_converter *converter, size_t bytes) {
    converter->room -= bytes < converter->room ? bytes : converter->room;
}

/* Only the plain spelling counts, so that no two keys become one. */
static bool reads_as_integer(const char *text, lua_Integer *integer) {
    char spelt[24];
    *integer = strtoll(text, NULL, 10);
    snprintf(spelt, sizeof spelt, "%lld", *integer);
    return strcmp(spelt, text) == 0;
}

static const char *valid_text(script_converter *converter, const char *text, size_t length) {
    spend(converter, length);
    if (ek_utf8_valid(text, length)) return text;
    note_fault(converter, "a string that is not UTF-8");
    char *copy = ek_arena_alloc(converter->arena, length + 1, 1);
    if (copy == NULL) return "";
    for (size_t i = 0; i < length; i++) copy[i] = (char)(text[i] == '\0' ? '?' : text[i]);
    ek_utf8_repair(copy);
    return copy;
}

static const char *key_name(lua_State *lua, script_converter *converter, const script_key *key, script_shown *shown) {
    lua_Integer integer = 0;
    if (key->kind == SCRIPT_KEY_TEXT) {
        converter->digit_keys |= reads_as_integer(key->text, &integer);
        return valid_text(converter, key->text, key->length);
    }
    if (key->kind != SCRIPT_KEY_INTEGER) note_fault(converter, "a key that is neither a string nor an integer");
    script_push_key(lua, key);
    *shown = script_show(lua, -1);
    lua_pop(lua, 1);
    return shown->text;
}

static ek_value *convert(lua_State *lua, int index, script_converter *converter, ek_value *parent, const char *name,
                         int depth);

static ek_value *convert_table(lua_State *lua, int index, script_converter *converter, ek_value *parent,
                               const char *name, int depth) {
    script_need_stack(lua, 8);
    int contents = script_push_contents(lua, index);
    bool is_list = script_list_length(lua, contents) >= 0;
    ek_value *table = (is_list ? ek_put_list : ek_put_object)(converter->arena, parent, name);
    script_keys keys;
    script_sort_keys(lua, contents, &keys);
    for (size_t i = 0; i < keys.count; i++) {
        script_shown shown;
        const char *member = is_list ? NULL : key_name(lua, converter, &keys.keys[i], &shown);
        if (converter->room == 0) {
            note_fault(converter, "too much data");
            ek_put_text(converter->arena, table, member, "...");
            break;
        }
        script_push_value(lua, contents, &keys.keys[i]);
        convert(lua, lua_gettop(lua), converter, table, member, depth + 1);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 2);
    return table;
}

static ek_value *convert(lua_State *lua, int index, script_converter *converter, ek_value *parent, const char *name,
                         int depth) {
    ek_arena *arena = converter->arena;
    size_t length = 0;
    const char *text = NULL;
    spend(converter, sizeof(ek_value));
    switch (lua_type(lua, index)) {
    case LUA_TNIL: return ek_put_null(arena, parent, name);
    case LUA_TBOOLEAN: return ek_put_boolean(arena, parent, name, lua_toboolean(lua, index));
    case LUA_TNUMBER:
        if (lua_isinteger(lua, index)) return ek_put_integer(arena, parent, name, lua_tointeger(lua, index));
        if (!isfinite(lua_tonumber(lua, index))) note_fault(converter, "a number that is not finite");
        return ek_put_real(arena, parent, name, lua_tonumber(lua, index));
    case LUA_TSTRING:
        text = lua_tolstring(lua, index, &length);
        return ek_put_text(arena, parent, name, valid_text(converter, text, length));
    case LUA_TTABLE:
        if (depth <= SCRIPT_MAX_DEPTH) return convert_table(lua, index, converter, parent, name, depth);
        note_fault(converter, "tables nested too deep, or a table that holds itself");
        return ek_put_text(arena, parent, name, "...");
    default: note_fault(converter, "a function"); return ek_put_text(arena, parent, name, "function");
    }
}

ek_value *script_convert(lua_State *lua, int index, script_converter *converter, ek_value *parent, const char *name) {
    return convert(lua, lua_absindex(lua, index), converter, parent, name, 1);
}

/* An object with the keys "1" to "n", or with none, comes back as a list. */
bool script_converted_equals(const ek_value *converted, const ek_value *original) {
    if (converted->kind < EK_LIST || original->kind < EK_LIST) return ek_value_equal(converted, original);
    if (converted->count != original->count) return false;
    const ek_value *item = ek_first(original);
    size_t position = 0;
    EK_EACH (child, converted) {
        char key[24];
        snprintf(key, sizeof key, "%zu", ++position);
        const char *name = child->name != NULL ? child->name : key;
        bool in_step = original->kind == EK_LIST ? child->name == NULL : strcmp(item->name, name) == 0;
        const ek_value *twin = in_step ? item : ek_get(original, name);
        if (twin == NULL || !script_converted_equals(child, twin)) return false;
        item = item->next;
    }
    return true;
}

static void push_children(lua_State *lua, const ek_value *table, bool digit_keys) {
    bool is_list = table->kind == EK_LIST;
    lua_createtable(lua, is_list ? (int)table->count : 0, is_list ? 0 : (int)table->count);
    lua_Integer position = 0;
    EK_EACH (child, table) {
        position++;
        if (is_list || (!digit_keys && reads_as_integer(child->name, &position)))
            lua_pushinteger(lua, position);
        else
            lua_pushstring(lua, child->name);
        script_push_converted(lua, child, digit_keys);
        lua_rawset(lua, -3);
    }
}

void script_push_converted(lua_State *lua, const ek_value *value, bool digit_keys) {
    script_need_stack(lua, 4);
    switch (value->kind) {
    case EK_NULL: lua_pushnil(lua); break;
    case EK_BOOLEAN: lua_pushboolean(lua, value->boolean); break;
    case EK_INTEGER: lua_pushinteger(lua, value->integer); break;
    case EK_REAL: lua_pushnumber(lua, value->real); break;
    case EK_TEXT: lua_pushstring(lua, value->text); break;
    case EK_LIST:
    case EK_OBJECT: push_children(lua, value, digit_keys); break;
    }
}
