#include <string.h>

#include "games/script/codec.h"

typedef struct {
    lua_State *lua;
    const script_vm *vm;
    const uint8_t *at, *end;
    int symbols; /* a stack index */
    size_t longest;
} decoder;

static inline bool take_number(decoder *reader, uint64_t *number) {
    *number = 0;
    for (unsigned shift = 0; shift < 64 && reader->at < reader->end; shift += 7) {
        uint8_t byte = *reader->at++;
        *number |= (uint64_t)(byte & 127) << shift;
        if (byte < 128) return true;
    }
    return false;
}

static size_t bytes_left(const decoder *reader) { return (size_t)(reader->end - reader->at); }

static inline bool push_symbol(decoder *reader, uint64_t number) {
    return number < reader->vm->codec->symbol_count &&
           lua_rawgeti(reader->lua, reader->symbols, (lua_Integer)number + 1) == LUA_TSTRING;
}

static bool push_text(decoder *reader, uint64_t length) {
    if (length > bytes_left(reader) || length > SCRIPT_MAX_STRING) return false;
    lua_pushlstring(reader->lua, (const char *)reader->at, length);
    reader->at += length;
    if (length > reader->longest) reader->longest = length;
    return true;
}

static bool push_constant(decoder *reader, uint64_t number) {
    if (number < 1 || number > (uint64_t)reader->vm->constant_count) return false;
    lua_rawgeti(reader->lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_CONSTANTS);
    lua_rawgeti(reader->lua, -1, (lua_Integer)number);
    lua_replace(reader->lua, -2);
    return true;
}

static bool push_table(decoder *reader, uint64_t listed, int depth);

static bool push_tagged(decoder *reader, uint8_t tag, int depth) {
    if (tag == SCRIPT_TAG_FALSE || tag == SCRIPT_TAG_TRUE) {
        lua_pushboolean(reader->lua, tag == SCRIPT_TAG_TRUE);
        return true;
    }
    uint64_t number = 0;
    if (!take_number(reader, &number)) return false;
    switch (tag) {
    case SCRIPT_TAG_SYMBOL: return push_symbol(reader, number);
    case SCRIPT_TAG_TEXT: return push_text(reader, number);
    case SCRIPT_TAG_CONSTANT: return push_constant(reader, number);
    case SCRIPT_TAG_TABLE: return push_table(reader, number, depth + 1);
    default: lua_pushinteger(reader->lua, (lua_Integer)(number & 1 ? ~(number >> 1) : number >> 1)); return true;
    }
}

static inline bool push_value(decoder *reader, int depth) {
    if (reader->at == reader->end) return false;
    uint8_t tag = *reader->at++;
    if (tag >= SCRIPT_TAG_SYMBOL) return push_tagged(reader, tag, depth);
    if (tag >= SCRIPT_TAG_FIRST_SYMBOL) return push_symbol(reader, tag - SCRIPT_TAG_FIRST_SYMBOL);
    lua_pushinteger(reader->lua, tag + SCRIPT_LOWEST_SMALL);
    return true;
}

static bool at_table(const decoder *reader) { return reader->at < reader->end && *reader->at >= SCRIPT_TAG_TABLE; }

static bool push_table(decoder *reader, uint64_t listed, int depth) {
    lua_State *lua = reader->lua;
    uint64_t keyed = 0;
    if (depth > SCRIPT_MAX_DEPTH || !take_number(reader, &keyed)) return false;
    if (listed > bytes_left(reader) || keyed > bytes_left(reader)) return false;
    if (depth > 2) script_need_stack(lua, LUA_MINSTACK);
    lua_createtable(lua, (int)listed, (int)keyed);
    for (lua_Integer position = 1; position <= (lua_Integer)listed; position++) {
        if (!push_value(reader, depth)) return false;
        lua_rawseti(lua, -2, position);
    }
    for (; keyed > 0; keyed--) {
        if (at_table(reader) || !push_value(reader, depth)) return false;
        if (!push_value(reader, depth)) return false;
        lua_rawset(lua, -3);
    }
    return true;
}

bool script_state_decode(lua_State *lua, const uint8_t *bytes, size_t size) {
    if (size == 0 || size > SCRIPT_MAX_STATE) return false;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_SYMBOLS);
    decoder reader = {
        .lua = lua, .vm = script_vm_of(lua), .at = bytes, .end = bytes + size, .symbols = lua_gettop(lua)};
    if (!at_table(&reader) || !push_value(&reader, 0) || reader.at != reader.end) return false;
    script_codec *codec = reader.vm->codec;
    script_buffer *snapshot = &codec->snapshots[codec->current];
    if (size > snapshot->capacity) script_buffer_grow(lua, snapshot, size);
    memmove(snapshot->data, bytes, size);
    script_vm_of(lua)->snapshot = (script_snapshot){snapshot->data, size, reader.longest, .ordered = true};
    return true;
}
