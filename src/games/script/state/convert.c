#include "games/script/state/convert.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text/text.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/meter.h"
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

/* Stray bytes are written as Lua's escapes, since "?" for each would make two keys one. */
static const char *valid_key(script_converter *converter, const char *text, size_t length) {
    if (ek_utf8_valid(text, length)) return valid_text(converter, text, length);
    note_fault(converter, "a string that is not UTF-8");
    char *copy = ek_arena_alloc(converter->arena, 4 * length + 1, 1), *end = copy;
    for (size_t at = 0; copy != NULL && at < length;) {
        size_t width = ek_utf8_character(text + at, length - at);
        end = width > 0 ? mempcpy(end, text + at, width) : end + snprintf(end, 5, "\\%03u", (unsigned char)text[at]);
        at += width > 0 ? width : 1;
    }
    spend(converter, 4 * length);
    return copy != NULL ? copy : "";
}

/* JSON has only text for keys. So beside the string "1", the number 1 is named "[1]". */
static const char *key_name(lua_State *lua, script_converter *converter, int contents, const script_key *key) {
    lua_Integer integer = 0;
    if (key->kind == SCRIPT_KEY_TEXT) {
        converter->digit_keys |= reads_as_integer(key->text, &integer);
        return valid_key(converter, key->text, key->length);
    }
    if (key->kind != SCRIPT_KEY_INTEGER) note_fault(converter, "a key that is neither a string nor an integer");
    script_push_key(lua, key);
    const char *name = ek_arena_text(converter->arena, script_show(lua, -1).text);
    while (!converter->arena->failed && lua_getfield(lua, contents, name) != LUA_TNIL) {
        name = ek_arena_format(converter->arena, "[%s]", name);
        lua_pop(lua, 1);
    }
    lua_settop(lua, contents + 1);
    return name;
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
        script_meter_pace(lua);
        const char *member = is_list ? NULL : key_name(lua, converter, contents, &keys.keys[i]);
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
        note_fault(converter, "tables nested more than 32 deep, or a table that holds itself");
        return ek_put_text(arena, parent, name, "...");
    default: note_fault(converter, "a function"); return ek_put_text(arena, parent, name, "function");
    }
}

ek_value *script_convert(lua_State *lua, int index, script_converter *converter, ek_value *parent, const char *name) {
    return convert(lua, lua_absindex(lua, index), converter, parent, name, 1);
}

/* Undoes key_name in the table on top of the stack. */
static void restore_number_key(lua_State *lua, const char *name) {
    size_t length = strlen(name);
    if (name[0] != '[' || name[length - 1] != ']') return;
    int table = lua_gettop(lua);
    lua_Integer number = 0;
    if (reads_as_integer(lua_pushlstring(lua, name + 1, length - 2), &number) && lua_rawget(lua, table) != LUA_TNIL) {
        lua_getfield(lua, table, name);
        lua_rawseti(lua, table, number);
        lua_pushnil(lua);
        lua_setfield(lua, table, name);
    }
    lua_settop(lua, table);
}

static void push_children(lua_State *lua, const ek_value *table, bool digit_keys) {
    bool is_list = table->kind == EK_LIST;
    lua_createtable(lua, is_list ? (int)table->count : 0, is_list ? 0 : (int)table->count);
    lua_Integer position = 0;
    EK_EACH (child, table) {
        script_meter_pace(lua);
        position++;
        if (is_list || (!digit_keys && reads_as_integer(child->name, &position)))
            lua_pushinteger(lua, position);
        else
            lua_pushstring(lua, child->name);
        script_push_converted(lua, child, digit_keys);
        lua_rawset(lua, -3);
    }
    if (digit_keys && !is_list)
        EK_EACH (child, table) restore_number_key(lua, child->name);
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

/* Pushes what push_children made of this child of a table. */
static void push_member(lua_State *lua, int contents, const ek_value *child, lua_Integer position) {
    char inner[24] = "";
    if (child->name == NULL) {
        lua_rawgeti(lua, contents, position);
    } else if (lua_getfield(lua, contents, child->name) == LUA_TNIL) {
        sscanf(child->name, "[%22[-0-9]]", inner);
        if (!reads_as_integer(child->name, &position) && !reads_as_integer(inner, &position)) return;
        lua_pop(lua, 1);
        lua_rawgeti(lua, contents, position);
    }
}

static bool table_equals(lua_State *lua, int index, const ek_value *table) {
    script_need_stack(lua, 4);
    int contents = script_push_contents(lua, index);
    size_t entries = 0;
    for (lua_pushnil(lua); lua_next(lua, contents); lua_pop(lua, 1)) entries++;
    bool equal = entries == table->count;
    lua_Integer position = 0;
    for (const ek_value *child = ek_first(table); equal && child != NULL; child = child->next) {
        script_meter_pace(lua);
        push_member(lua, contents, child, ++position);
        equal = script_equals_value(lua, -1, child);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return equal;
}

bool script_equals_value(lua_State *lua, int index, const ek_value *value) {
    index = lua_absindex(lua, index);
    if (value->kind >= EK_LIST) return lua_istable(lua, index) && table_equals(lua, index, value);
    /* A whole number given for a rule of fractions has become a float, and may have been rounded. */
    if (value->kind == EK_INTEGER && lua_type(lua, index) == LUA_TNUMBER && !lua_isinteger(lua, index))
        return lua_tonumber(lua, index) == (lua_Number)value->integer;
    script_push_converted(lua, value, false);
    bool equal = lua_rawequal(lua, index, -1);
    lua_pop(lua, 1);
    return equal;
}
