/* The hot path of direct play, so it makes as few calls into Lua as it can and only says whether the state is valid.
 * state_faults.c finds the words. */
#include <stdlib.h>
#include <string.h>

#include "games/script/codec.h"
#include "games/script/tables.h"

enum {
    NUMBER_BYTES = 10,
    SCALAR_BYTES = 1 + NUMBER_BYTES,
    HEADER_BYTES = 3, /* of a table with fewer than 128 items and entries */
    FEW_ENTRIES = 16,
    /* A list's keys may be written and dropped later, depending on its layout. They never take this much. */
    LARGEST_DRAFT = 8 * SCRIPT_MAX_STATE
};

/* A key and its value, as written. Entries are ordered by kind, then rank, then the key's bytes. */
typedef struct {
    enum { INTEGER_KEY, SYMBOL_KEY, OTHER_KEY } kind;
    uint32_t start, value, end;
    uint64_t rank; /* an integer's is one less, so that a list's keys come first */
} entry;

typedef struct {
    lua_State *lua;
    script_codec *codec;
    script_buffer *out;
    size_t size, entry_count, longest;
    bool ordered;
} encoder;

static inline uint8_t *room(encoder *writer, size_t bytes) {
    if (writer->size + bytes > writer->out->capacity)
        script_buffer_grow(writer->lua, writer->out, writer->size + bytes);
    return (uint8_t *)writer->out->data + writer->size;
}

static inline size_t write_number(uint8_t *at, uint64_t number) {
    size_t length = 0;
    for (; number >= 128; number >>= 7) at[length++] = (uint8_t)(number | 128);
    at[length] = (uint8_t)number;
    return length + 1;
}

static inline void put_tag(encoder *writer, uint64_t tag) {
    *room(writer, 1) = (uint8_t)tag;
    writer->size++;
}

static void put_tagged(encoder *writer, uint8_t tag, uint64_t number) {
    uint8_t *at = room(writer, SCALAR_BYTES);
    *at = tag;
    writer->size += 1 + write_number(at + 1, number);
}

static inline void put_integer(encoder *writer, lua_Integer integer) {
    uint64_t tag = (uint64_t)integer - (uint64_t)SCRIPT_LOWEST_SMALL;
    if (tag < SCRIPT_TAG_FIRST_SYMBOL)
        put_tag(writer, tag);
    else
        put_tagged(writer, SCRIPT_TAG_INTEGER, integer < 0 ? ~((uint64_t)integer << 1) : (uint64_t)integer << 1);
}

static inline void put_symbol(encoder *writer, uint64_t number) {
    if (number < SCRIPT_TAG_SYMBOL - SCRIPT_TAG_FIRST_SYMBOL)
        put_tag(writer, SCRIPT_TAG_FIRST_SYMBOL + number);
    else
        put_tagged(writer, SCRIPT_TAG_SYMBOL, number);
}

static void put_text(encoder *writer, int index) {
    size_t length = 0;
    const char *text = lua_tolstring(writer->lua, index, &length);
    put_tagged(writer, SCRIPT_TAG_TEXT, length);
    memcpy(room(writer, length), text, length);
    writer->size += length;
    if (length > writer->longest) writer->longest = length;
}

static bool put_table(encoder *writer, int table, int depth);

/* The table, the key and the value are at `table` and the two indices after it. */
static bool put_other_value(encoder *writer, int table, int depth) {
    lua_State *lua = writer->lua;
    int value = table + 2;
    lua_Integer whole = 0;
    const script_address_slot *symbol = NULL;
    switch (lua_type(lua, value)) {
    case LUA_TTABLE: return put_table(writer, value, depth + 1);
    case LUA_TBOOLEAN: put_tag(writer, lua_toboolean(lua, value) ? SCRIPT_TAG_TRUE : SCRIPT_TAG_FALSE); return true;
    case LUA_TSTRING:
        symbol = script_symbol_slot(writer->codec, lua_topointer(lua, value));
        if (symbol->address != NULL)
            put_symbol(writer, symbol->number);
        else
            put_text(writer, value);
        return true;
    default:
        if (!script_to_whole(lua, value, &whole)) return false;
        lua_pushvalue(lua, table + 1);
        lua_pushinteger(lua, whole);
        lua_rawset(lua, table);
        put_integer(writer, whole);
        return true;
    }
}

static inline bool put_value(encoder *writer, int table, int depth) {
    if (!lua_isinteger(writer->lua, table + 2)) return put_other_value(writer, table, depth);
    put_integer(writer, lua_tointeger(writer->lua, table + 2));
    return true;
}

static bool put_other_key(encoder *writer, int key) {
    int type = lua_type(writer->lua, key);
    if (type == LUA_TSTRING) put_text(writer, key);
    if (type == LUA_TBOOLEAN) put_tag(writer, lua_toboolean(writer->lua, key) ? SCRIPT_TAG_TRUE : SCRIPT_TAG_FALSE);
    return type == LUA_TSTRING || type == LUA_TBOOLEAN;
}

static inline int compare_entries(const void *left, const void *right, void *bytes) {
    const entry *a = left, *b = right;
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    /* No key's bytes begin another's, so the shorter length decides it. */
    uint32_t a_length = a->value - a->start, b_length = b->value - b->start;
    return memcmp((uint8_t *)bytes + a->start, (uint8_t *)bytes + b->start, a_length < b_length ? a_length : b_length);
}

static void sort_entries(entry *entries, size_t count, uint8_t *bytes) {
    if (count > FEW_ENTRIES) {
        qsort_r(entries, count, sizeof *entries, compare_entries, bytes);
        return;
    }
    for (size_t next = 1; next < count; next++) {
        entry moved = entries[next];
        size_t i = next;
        for (; i > 0 && compare_entries(&entries[i - 1], &moved, bytes) > 0; i--) entries[i] = entries[i - 1];
        entries[i] = moved;
    }
}

/* Rewrites the last `count` entries in order. Those that continue the list lose their keys; gives how many. */
static size_t order_entries(encoder *writer, size_t count, size_t listed) {
    entry *entries = (entry *)writer->codec->entries.data + writer->entry_count - count;
    uint8_t *bytes = writer->out->data;
    size_t start = entries[0].start, length = 0, joined = 0;
    script_buffer *spare = &writer->codec->spare;
    if (writer->size - start > spare->capacity) script_buffer_grow(writer->lua, spare, writer->size - start);
    sort_entries(entries, count, bytes);
    uint8_t *ordered = spare->data;
    for (size_t i = 0; i < count; i++) {
        bool joins = entries[i].kind == INTEGER_KEY && entries[i].rank == listed + i;
        joined += joins;
        for (size_t at = joins ? entries[i].value : entries[i].start; at < entries[i].end; at++)
            ordered[length++] = bytes[at];
    }
    memcpy(bytes + start, ordered, length);
    writer->size = start + length;
    writer->entry_count -= count;
    return joined;
}

static void fill_header(encoder *writer, size_t start, size_t listed, size_t keyed) {
    uint8_t header[1 + 2 * NUMBER_BYTES] = {SCRIPT_TAG_TABLE};
    size_t length = 1 + write_number(header + 1, listed);
    length += write_number(header + length, keyed);
    if (length == HEADER_BYTES) {
        memcpy((uint8_t *)writer->out->data + start, header, HEADER_BYTES);
        return;
    }
    room(writer, length);
    uint8_t *at = (uint8_t *)writer->out->data + start;
    memmove(at + length, at + HEADER_BYTES, writer->size - start - HEADER_BYTES);
    memcpy(at, header, length);
    writer->size += length - HEADER_BYTES;
}

static inline void keep_entry(encoder *writer, entry kept) {
    script_buffer *entries = &writer->codec->entries;
    size_t needed = (writer->entry_count + 1) * sizeof kept;
    if (needed > entries->capacity) script_buffer_grow(writer->lua, entries, needed);
    ((entry *)entries->data)[writer->entry_count++] = kept;
}

/* `address` is the key's, if it has one, and `position` its value, if it is an integer. */
static inline bool put_entry(encoder *writer, int table, int depth, const void *address, const lua_Integer *position) {
    entry written = {.kind = OTHER_KEY, .start = (uint32_t)writer->size};
    const script_address_slot *symbol = address != NULL ? script_symbol_slot(writer->codec, address) : NULL;
    if (symbol != NULL && symbol->address != NULL) {
        written.kind = SYMBOL_KEY;
        written.rank = symbol->number;
        put_symbol(writer, symbol->number);
    } else if (position != NULL) {
        written.kind = INTEGER_KEY;
        written.rank = (uint64_t)*position - 1;
        put_integer(writer, *position);
    } else if (!put_other_key(writer, table + 1)) {
        return false;
    }
    written.value = (uint32_t)writer->size;
    if (!put_value(writer, table, depth)) return false;
    written.end = (uint32_t)writer->size;
    if (writer->ordered) keep_entry(writer, written);
    return true;
}

/* The table is on top of the stack. */
static bool put_table(encoder *writer, int table, int depth) {
    lua_State *lua = writer->lua;
    if (lua_getmetatable(lua, table)) {
        put_tagged(writer, SCRIPT_TAG_CONSTANT, (uint64_t)script_constant_number(lua, table));
        lua_pop(lua, 1);
        return true;
    }
    if (depth > SCRIPT_MAX_DEPTH || !script_first_visit(lua, writer->codec, table)) return false;
    if (depth > 2) script_need_stack(lua, LUA_MINSTACK);
    size_t start = writer->size, listed = 0, keyed = 0;
    room(writer, HEADER_BYTES);
    writer->size += HEADER_BYTES;
    for (lua_pushnil(lua); lua_next(lua, table); lua_settop(lua, table + 1)) {
        const void *address = lua_topointer(lua, table + 1);
        int is_integer = 0;
        lua_Integer position = address == NULL ? lua_tointegerx(lua, table + 1, &is_integer) : 0;
        bool in_list = keyed == 0 && (uint64_t)position == listed + 1;
        bool valid = in_list ? put_value(writer, table, depth)
                             : put_entry(writer, table, depth, address, is_integer ? &position : NULL);
        if (!valid || writer->size > LARGEST_DRAFT) return false;
        listed += in_list;
        keyed += !in_list;
    }
    size_t joined = keyed > 0 && writer->ordered ? order_entries(writer, keyed, listed) : 0;
    fill_header(writer, start, listed + joined, keyed - joined);
    return true;
}

bool script_state_encode(lua_State *lua, int state, bool ordered) {
    script_vm *vm = script_vm_of(lua);
    script_codec *codec = vm->codec;
    encoder writer = {.lua = lua, .codec = codec, .out = &codec->snapshots[!codec->current], .ordered = ordered};
    script_walk_start(codec);
    if (!put_table(&writer, state, 1) || writer.size > SCRIPT_MAX_STATE) {
        lua_settop(lua, state);
        /* The limit is on the ordered form, which may be shorter. */
        return !ordered && script_state_encode(lua, state, true);
    }
    codec->current = !codec->current;
    vm->snapshot = (script_snapshot){writer.out->data, writer.size, writer.longest, ordered, .live = true};
    return true;
}
