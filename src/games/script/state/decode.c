#include "games/script/state/decode.h"

#include <string.h>

#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/codec.h"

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

/* Moves past a value that is no table of the state's own. */
static inline bool skip_scalar(decoder *reader) {
    if (reader->at == reader->end) return false;
    uint8_t tag = *reader->at++;
    if (tag < SCRIPT_TAG_SYMBOL || tag == SCRIPT_TAG_FALSE || tag == SCRIPT_TAG_TRUE) return true;
    uint64_t number = 0;
    if (tag == SCRIPT_TAG_TABLE || !take_number(reader, &number)) return false;
    if (tag != SCRIPT_TAG_TEXT) return true;
    if (number > bytes_left(reader)) return false;
    reader->at += number;
    if (number > reader->longest) reader->longest = number;
    return true;
}

typedef enum { SAME, DIFFERENT, NOT_SCALARS } likeness;

/* Moves both past a scalar. */
static inline likeness compare_scalars(decoder *held, decoder *wanted) {
    const uint8_t *a = held->at, *b = wanted->at;
    if (!skip_scalar(held) || !skip_scalar(wanted)) return NOT_SCALARS;
    size_t size = (size_t)(held->at - a);
    return *a == *b && size == (size_t)(wanted->at - b) && (size == 1 || memcmp(a, b, size) == 0) ? SAME : DIFFERENT;
}

static bool push_value_at(const decoder *reader, const uint8_t *at) {
    decoder again = *reader;
    again.at = at;
    return push_value(&again, 0);
}

static bool patch_table(decoder *held, decoder *wanted, int depth);

/* The value under the key that is encoded at `key`, or if that is NULL, at `position` in the list. */
static inline bool patch_value(decoder *held, decoder *wanted, const uint8_t *key, uint64_t position, int depth) {
    lua_State *lua = wanted->lua;
    const uint8_t *value = wanted->at;
    bool nested = *held->at == SCRIPT_TAG_TABLE;
    likeness found = nested ? DIFFERENT : compare_scalars(held, wanted);
    if (found != DIFFERENT) return found == SAME;
    if (key == NULL) lua_pushinteger(lua, (lua_Integer)position);
    if (key != NULL && !push_value_at(wanted, key)) return false;
    if (nested) {
        lua_rawget(lua, -2);
        return patch_table(held, wanted, depth + 1);
    }
    if (!push_value_at(wanted, value)) return false;
    lua_rawset(lua, -3);
    return true;
}

/* Pops a table that `held` encodes, having given it the values in `wanted`. False unless both have the same keys. */
static bool patch_table(decoder *held, decoder *wanted, int depth) {
    if (bytes_left(wanted) == 0 || *held->at++ != SCRIPT_TAG_TABLE || *wanted->at++ != SCRIPT_TAG_TABLE) return false;
    uint64_t listed = 0, keyed = 0, count = 0;
    if (!take_number(held, &listed) || !take_number(wanted, &count) || count != listed) return false;
    if (!take_number(held, &keyed) || !take_number(wanted, &count) || count != keyed) return false;
    if (depth > 2) script_need_stack(wanted->lua, LUA_MINSTACK);
    for (uint64_t position = 1; position <= listed; position++)
        if (!patch_value(held, wanted, NULL, position, depth)) return false;
    for (; keyed > 0; keyed--) {
        const uint8_t *key = wanted->at;
        if (compare_scalars(held, wanted) != SAME || !patch_value(held, wanted, key, 0, depth)) return false;
    }
    lua_pop(wanted->lua, 1);
    return true;
}

/* Exploring goes back to the same state after each branch, and a turn changes little. So where the state that was last
 * encoded has the same shape, setting the few values that differ beats making new tables. */
static bool patch_state(decoder *reader) {
    const script_snapshot *snapshot = &reader->vm->codec->snapshot;
    decoder held = {.at = snapshot->bytes, .end = snapshot->bytes + snapshot->size}, wanted = *reader;
    lua_rawgeti(reader->lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STATE);
    if (patch_table(&held, &wanted, 1)) {
        *reader = wanted;
        return true;
    }
    lua_settop(reader->lua, reader->symbols);
    return false;
}

static bool build_state(decoder *reader) {
    if (!at_table(reader) || !push_value(reader, 0)) return false;
    lua_rawseti(reader->lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STATE);
    return true;
}

bool script_state_decode(lua_State *lua, const uint8_t *bytes, size_t size) {
    script_vm *vm = script_vm_of(lua);
    if (size == 0 || size > SCRIPT_MAX_STATE) return false;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_SYMBOLS);
    decoder reader = {.lua = lua, .vm = vm, .at = bytes, .end = bytes + size, .symbols = lua_gettop(lua)};
    bool patchable = vm->codec->snapshot.live;
    vm->codec->snapshot.live = false;
    if (!(patchable && patch_state(&reader)) && !build_state(&reader)) return false;
    if (reader.at != reader.end) return false;
    script_buffer *kept = &vm->codec->snapshots[vm->codec->current];
    if (size > kept->capacity) script_buffer_grow(lua, kept, size);
    memmove(kept->data, bytes, size);
    vm->codec->snapshot =
        (script_snapshot){.bytes = kept->data, .size = size, .longest = reader.longest, .ordered = true};
    return true;
}
