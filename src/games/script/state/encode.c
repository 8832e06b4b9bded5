/* This runs after every turn, so it only says whether the state is valid. refusal.c finds the words. */
#include "games/script/state/encode.h"

#include <stdlib.h>
#include <string.h>

#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/tables.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/codec.h"

enum { FEW_ENTRIES = 16, SHORT_HEADER = 3 /* a tag, and two counts below 128 */ };

/* A key or a value. Keys are ordered by kind, then by rank or text. */
typedef struct {
    enum { INTEGER, SYMBOL, TAG, TEXT, TABLE } kind;
    uint32_t length; /* of a text */
    union {
        uint64_t rank; /* an integer's is one less, so that a list's keys come first */
        const char *text;
    };
} atom;

typedef struct {
    atom key, value;
} entry;

typedef struct {
    lua_State *lua;
    script_codec *codec;
    int symbols; /* a stack index */
    script_buffer *out;
    size_t size, entry_count, longest;
    bool ordered;
    bool needs_order; /* a list came in the wrong order, so the walk was given up */
} encoder;

static inline uint8_t *room(encoder *writer, size_t bytes) {
    if (writer->size + bytes > writer->out->capacity)
        script_buffer_grow(writer->lua, writer->out, writer->size + bytes);
    return (uint8_t *)writer->out->data + writer->size;
}

static inline void put_byte(encoder *writer, uint64_t byte) {
    *room(writer, 1) = (uint8_t)byte;
    writer->size++;
}

static inline void put_number(encoder *writer, uint64_t number) {
    for (; number >= 128; number >>= 7) put_byte(writer, number | 128);
    put_byte(writer, number);
}

static void put_tagged(encoder *writer, uint8_t tag, uint64_t number) {
    put_byte(writer, tag);
    put_number(writer, number);
}

static inline void put_integer(encoder *writer, uint64_t bits) {
    uint64_t tag = bits - (uint64_t)SCRIPT_LOWEST_SMALL;
    if (tag < SCRIPT_TAG_FIRST_SYMBOL)
        put_byte(writer, tag);
    else
        put_tagged(writer, SCRIPT_TAG_INTEGER, (lua_Integer)bits < 0 ? ~(bits << 1) : bits << 1);
}

static void put_text(encoder *writer, const atom *text) {
    put_tagged(writer, SCRIPT_TAG_TEXT, text->length);
    memcpy(room(writer, text->length), text->text, text->length);
    writer->size += text->length;
    if (text->length > writer->longest) writer->longest = text->length;
}

static inline __attribute__((always_inline)) void put_atom(encoder *writer, const atom *value) {
    if (value->kind == INTEGER)
        put_integer(writer, value->rank + 1);
    else if (value->kind == TAG)
        put_byte(writer, value->rank);
    else if (value->kind == TEXT)
        put_text(writer, value);
    else if (value->rank < SCRIPT_TAG_SYMBOL - SCRIPT_TAG_FIRST_SYMBOL)
        put_byte(writer, SCRIPT_TAG_FIRST_SYMBOL + value->rank);
    else
        put_tagged(writer, SCRIPT_TAG_SYMBOL, value->rank);
}

/* False for a float, and for a function. */
static inline __attribute__((always_inline)) bool read_atom(const encoder *writer, int index, atom *read) {
    lua_State *lua = writer->lua;
    if (lua_isinteger(lua, index)) {
        *read = (atom){.kind = INTEGER, .rank = (uint64_t)lua_tointeger(lua, index) - 1};
        return true;
    }
    int type = lua_type(lua, index);
    if (type == LUA_TSTRING) {
        size_t length = 0;
        const char *text = lua_tolstring(lua, index, &length);
        const script_address_slot *symbol = script_symbol_slot(writer->codec, text);
        *read = symbol->address != NULL ? (atom){.kind = SYMBOL, .rank = symbol->number}
                                        : (atom){.kind = TEXT, .length = (uint32_t)length, .text = text};
    } else if (type == LUA_TBOOLEAN) {
        *read = (atom){.kind = TAG, .rank = lua_toboolean(lua, index) ? SCRIPT_TAG_TRUE : SCRIPT_TAG_FALSE};
    } else {
        *read = (atom){.kind = TABLE};
    }
    return read->kind != TABLE || type == LUA_TTABLE;
}

/* Turns a value such as 2.0, which is on top of the stack and above its key, into an integer in its table. */
static bool make_whole(lua_State *lua, int table, atom *value) {
    lua_Integer whole = 0;
    if (!script_to_whole(lua, -1, &whole)) return false;
    lua_pushvalue(lua, -2);
    lua_pushinteger(lua, whole);
    lua_rawset(lua, table);
    *value = (atom){.kind = INTEGER, .rank = (uint64_t)whole - 1};
    return true;
}

static inline int compare_entries(const void *left, const void *right) {
    const atom *a = &((const entry *)left)->key, *b = &((const entry *)right)->key;
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    if (a->kind != TEXT) return a->rank < b->rank ? -1 : 1;
    if (a->length != b->length) return a->length < b->length ? -1 : 1;
    return memcmp(a->text, b->text, a->length);
}

static void sort_entries(entry *entries, size_t count) {
    if (count > FEW_ENTRIES) {
        qsort(entries, count, sizeof *entries, compare_entries);
        return;
    }
    for (size_t next = 1; next < count; next++) {
        entry moved = entries[next];
        size_t i = next;
        for (; i > 0 && compare_entries(&entries[i - 1], &moved) > 0; i--) entries[i] = entries[i - 1];
        entries[i] = moved;
    }
}

/* The entries of all tables that are being written lie on one stack, which moves as it grows. */
static inline entry *entry_at(const encoder *writer, size_t place) {
    return (entry *)writer->codec->entries.data + place;
}

/* Above `table` on the stack are a key and its value, as lua_next left them. */
static inline __attribute__((always_inline)) bool read_value(const encoder *writer, int table, atom *value) {
    return read_atom(writer, table + 2, value) || make_whole(writer->lua, table, value);
}

static inline __attribute__((always_inline)) bool read_key(const encoder *writer, int table, atom *key) {
    return read_atom(writer, table + 1, key) && key->kind != TABLE;
}

static inline bool next_entry(lua_State *lua, int table) {
    lua_settop(lua, table + 1);
    return lua_next(lua, table);
}

static bool gather_entries(encoder *writer, int table) {
    script_buffer *entries = &writer->codec->entries;
    do {
        if (writer->entry_count == SCRIPT_MAX_STATE) return false; /* each takes at least a byte */
        size_t needed = (writer->entry_count + 1) * sizeof(entry);
        if (needed > entries->capacity) script_buffer_grow(writer->lua, entries, needed);
        entry *added = entry_at(writer, writer->entry_count++);
        if (!read_key(writer, table, &added->key) || !read_value(writer, table, &added->value)) return false;
    } while (next_entry(writer->lua, table));
    return true;
}

static void push_value(const encoder *writer, int table, const atom *key) {
    lua_State *lua = writer->lua;
    uint64_t integer = key->rank + 1; /* it may wrap */
    if (key->kind == INTEGER)
        lua_pushinteger(lua, (lua_Integer)integer);
    else if (key->kind == SYMBOL)
        lua_rawgeti(lua, writer->symbols, (lua_Integer)key->rank + 1);
    else if (key->kind == TAG)
        lua_pushboolean(lua, key->rank == SCRIPT_TAG_TRUE);
    else
        lua_pushlstring(lua, key->text, key->length);
    lua_rawget(lua, table);
}

typedef struct {
    size_t listed, keyed;
} entry_counts;

/* Whether the key is that of the list's next item. */
static inline bool extends_list(const atom *key, const entry_counts *counts) {
    return key->kind == INTEGER && key->rank == counts->listed;
}

static bool put_table(encoder *writer, int table, int depth);

/* The entry on the stack and those after it, in the order of their keys. */
static bool put_sorted(encoder *writer, int table, int depth, entry_counts *counts) {
    size_t first = writer->entry_count;
    if (!gather_entries(writer, table)) return false;
    size_t count = writer->entry_count - first;
    sort_entries(entry_at(writer, first), count);
    for (size_t i = 0; i < count; i++) {
        const entry *next = entry_at(writer, first + i);
        if (writer->size > SCRIPT_MAX_STATE) return false;
        if (extends_list(&next->key, counts)) {
            counts->listed++;
        } else {
            counts->keyed++;
            put_atom(writer, &next->key);
        }
        if (next->value.kind != TABLE) {
            put_atom(writer, &next->value);
            continue;
        }
        push_value(writer, table, &next->key);
        if (!put_table(writer, table + 1, depth + 1)) return false;
        lua_settop(writer->lua, table);
    }
    writer->entry_count = first;
    return true;
}

/* Entries are written as Lua gives them, for as long as that order will do. A list's items come first even where no
 * order is wanted, so that a state's size does not depend on how its tables grew. */
static inline bool put_entries(encoder *writer, int table, int depth, entry_counts *counts) {
    lua_State *lua = writer->lua;
    lua_pushnil(lua);
    for (bool more = lua_next(lua, table); more; more = next_entry(lua, table)) {
        atom key, value;
        if (writer->size > SCRIPT_MAX_STATE || !read_key(writer, table, &key)) return false;
        if (!extends_list(&key, counts)) {
            if (writer->ordered) return put_sorted(writer, table, depth, counts);
            counts->keyed++;
            put_atom(writer, &key);
        } else if (counts->keyed == 0) {
            counts->listed++;
        } else {
            writer->needs_order = true;
            return false;
        }
        if (!read_value(writer, table, &value)) return false;
        if (value.kind != TABLE)
            put_atom(writer, &value);
        else if (!put_table(writer, table + 2, depth + 1))
            return false;
    }
    return true;
}

/* For counts that need more than the SHORT_HEADER that was left at `start`. */
static void insert_long_header(encoder *writer, size_t start, entry_counts counts) {
    uint8_t header[1 + 2 * 10];
    size_t end = writer->size;
    put_tagged(writer, SCRIPT_TAG_TABLE, counts.listed);
    put_number(writer, counts.keyed);
    uint8_t *bytes = writer->out->data;
    size_t length = writer->size - end;
    memcpy(header, bytes + end, length);
    memmove(bytes + start + length, bytes + start + SHORT_HEADER, end - start - SHORT_HEADER);
    memcpy(bytes + start, header, length);
    writer->size -= SHORT_HEADER;
}

/* The table is on top of the stack, at `table`. */
static bool put_table(encoder *writer, int table, int depth) {
    lua_State *lua = writer->lua;
    if (lua_getmetatable(lua, table)) {
        lua_settop(lua, table);
        lua_Integer constant = script_constant_number(lua, table);
        if (constant != 0) {
            put_tagged(writer, SCRIPT_TAG_CONSTANT, (uint64_t)constant);
            return true;
        }
    }
    if (depth > SCRIPT_MAX_DEPTH || !script_first_visit(lua, writer->codec, lua_topointer(lua, table))) return false;
    size_t start = writer->size;
    room(writer, SHORT_HEADER);
    writer->size += SHORT_HEADER;
    entry_counts counts = {0};
    if (!put_entries(writer, table, depth, &counts)) return false;
    if ((counts.listed | counts.keyed) < 128) {
        uint8_t *header = (uint8_t *)writer->out->data + start;
        header[0] = SCRIPT_TAG_TABLE;
        header[1] = (uint8_t)counts.listed;
        header[2] = (uint8_t)counts.keyed;
    } else {
        insert_long_header(writer, start, counts);
    }
    return writer->size <= SCRIPT_MAX_STATE;
}

static bool put_state(encoder *writer, int state) {
    lua_State *lua = writer->lua;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_SYMBOLS);
    lua_pushvalue(lua, state);
    script_walk_start(writer->codec);
    bool valid = put_table(writer, state + 2, 1);
    lua_settop(lua, state);
    return valid;
}

bool script_state_encode(lua_State *lua, int state, bool ordered) {
    script_codec *codec = script_vm_of(lua)->codec;
    script_need_stack(lua, 2 * SCRIPT_MAX_DEPTH + LUA_MINSTACK);
    encoder writer = {.lua = lua,
                      .codec = codec,
                      .symbols = state + 1,
                      .out = &codec->snapshots[!codec->current],
                      .ordered = ordered || codec->needs_order};
    codec->snapshot.live = false;
    if (!put_state(&writer, state)) {
        codec->needs_order |= writer.needs_order;
        return writer.needs_order && script_state_encode(lua, state, true);
    }
    codec->current = !codec->current;
    codec->snapshot = (script_snapshot){writer.out->data, writer.size, writer.longest, writer.ordered, .live = true};
    return true;
}
