/* This is a hot path, so it reads Lua's tables in place and only says whether the state is valid. refusal.c finds
 * the words. */
#include "games/script/state/encode.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/layout.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/tables.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/codec.h"
#include "games/script/state/shape.h"

enum { NUMBER_BYTES = 10, FEW_ENTRIES = 16 };

typedef enum { INTEGER_KEY, SYMBOL_KEY, TAG_KEY, TEXT_KEY } key_kind;

/* A key and its value. Entries are ordered by kind, then by rank or text. */
typedef struct {
    key_kind kind;
    union {
        uint64_t rank; /* an integer's is one less, so that a list's keys come first */
        const script_raw_string *text;
    };
    script_raw_slot *value;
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
    uint8_t *at = room(writer, 1);
    writer->size++;
    *at = (uint8_t)tag;
}

static void put_tagged(encoder *writer, uint8_t tag, uint64_t number) {
    uint8_t *at = room(writer, 1 + NUMBER_BYTES);
    *at = tag;
    writer->size += 1 + write_number(at + 1, number);
}

static void put_integer(encoder *writer, lua_Integer integer) {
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

static void put_text(encoder *writer, const script_raw_string *string) {
    size_t length = script_raw_length(string);
    put_tagged(writer, SCRIPT_TAG_TEXT, length);
    memcpy(room(writer, length), string->text, length);
    writer->size += length;
    if (length > writer->longest) writer->longest = length;
    writer->codec->shape.known = false;
}

static void put_string(encoder *writer, const script_raw_string *string) {
    const script_address_slot *symbol = script_symbol_slot(writer->codec, string);
    if (symbol->address != NULL)
        put_symbol(writer, symbol->number);
    else
        put_text(writer, string);
}

static bool make_whole(script_raw_slot *slot) {
    lua_Integer whole = 0;
    if (floor(slot->as.real) != slot->as.real || !lua_numbertointeger(slot->as.real, &whole)) return false;
    script_raw_set_integer(slot, whole);
    return true;
}

static bool put_table(encoder *writer, const script_raw_slot *holder, const script_raw_table *table, int depth);

static bool put_other_value(encoder *writer, const script_raw_slot *slot, int depth) {
    if (slot->type == SCRIPT_IS_TABLE) return put_table(writer, slot, slot->as.table, depth + 1);
    script_shape_add_fixed(&writer->codec->shape, slot);
    if (slot->type == SCRIPT_IS_INTEGER)
        put_integer(writer, slot->as.integer);
    else if ((slot->type & SCRIPT_TYPE_BITS) == LUA_TSTRING)
        put_string(writer, slot->as.string);
    else
        return false;
    return true;
}

static inline bool put_value(encoder *writer, script_raw_slot *slot, int depth) {
    if (slot->type == SCRIPT_IS_REAL && !make_whole(slot)) return false;
    int tag = script_simple_tag(writer->codec, slot);
    if (tag == SCRIPT_NOT_SIMPLE) return put_other_value(writer, slot, depth) && writer->size <= SCRIPT_MAX_STATE;
    script_shape_add_simple(&writer->codec->shape, slot, writer->size);
    put_tag(writer, (uint64_t)tag);
    return true;
}

static inline bool put_key(encoder *writer, const entry *keyed) {
    uint64_t position = keyed->rank + 1; /* it may wrap */
    switch (keyed->kind) {
    case SYMBOL_KEY: put_symbol(writer, keyed->rank); return true;
    case INTEGER_KEY: put_integer(writer, (lua_Integer)position); return true;
    case TAG_KEY: put_tag(writer, keyed->rank); return true;
    default: put_text(writer, keyed->text); return writer->size <= SCRIPT_MAX_STATE;
    }
}

static inline int compare_entries(const void *left, const void *right) {
    const entry *a = left, *b = right;
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    if (a->kind != TEXT_KEY) return a->rank < b->rank ? -1 : 1;
    size_t a_length = script_raw_length(a->text), b_length = script_raw_length(b->text);
    if (a_length != b_length) return a_length < b_length ? -1 : 1;
    return memcmp(a->text->text, b->text->text, a_length);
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

/* NULL if there are more than a state can hold, at a byte each. */
static inline entry *add_entry(encoder *writer, script_raw_slot *value) {
    script_buffer *entries = &writer->codec->entries;
    size_t needed = (writer->entry_count + 1) * sizeof(entry);
    if (writer->entry_count == SCRIPT_MAX_STATE) return NULL;
    if (needed > entries->capacity) script_buffer_grow(writer->lua, entries, needed);
    entry *added = entry_at(writer, writer->entry_count++);
    added->value = value;
    return added;
}

static inline bool rank_key(entry *keyed, key_kind kind, uint64_t rank) {
    keyed->kind = kind;
    keyed->rank = rank;
    return true;
}

static inline bool read_key(const script_codec *codec, const script_raw_node *node, entry *keyed) {
    uint8_t type = node->key.type;
    if ((type & SCRIPT_TYPE_BITS) == LUA_TSTRING) {
        const script_address_slot *symbol = script_symbol_slot(codec, node->key.as.string);
        if (symbol->address != NULL) return rank_key(keyed, SYMBOL_KEY, symbol->number);
        keyed->kind = TEXT_KEY;
        keyed->text = node->key.as.string;
        return true;
    }
    if (type == SCRIPT_IS_INTEGER) return rank_key(keyed, INTEGER_KEY, (uint64_t)node->key.as.integer - 1);
    return (type & SCRIPT_TYPE_BITS) == LUA_TBOOLEAN &&
           rank_key(keyed, TAG_KEY, type == SCRIPT_IS_TRUE ? SCRIPT_TAG_TRUE : SCRIPT_TAG_FALSE);
}

/* Stacks up all entries but the first `listed` of the array. Where some continue the list they are put first, ordered
 * or not, so that a state's size does not depend on its layout. */
static inline bool gather_entries(encoder *writer, const script_raw_table *table, size_t listed) {
    size_t first = writer->entry_count;
    bool sorts = writer->ordered;
    for (size_t i = listed, size = script_raw_array_size(table); i < size; i++) {
        if (script_raw_is_empty(&table->array[i])) continue;
        entry *keyed = add_entry(writer, &table->array[i]);
        if (keyed == NULL) return false;
        rank_key(keyed, INTEGER_KEY, i);
    }
    for (script_raw_node *node = table->nodes, *end = node + script_raw_node_count(table); node < end; node++) {
        if (script_raw_is_empty(&node->value)) continue;
        entry *keyed = add_entry(writer, &node->value);
        if (keyed == NULL || !read_key(writer->codec, node, keyed)) return false;
        sorts |= keyed->kind == INTEGER_KEY && keyed->rank == listed;
    }
    if (sorts && writer->entry_count - first > 1) sort_entries(entry_at(writer, first), writer->entry_count - first);
    return true;
}

/* How many of the entries from `first` on continue a list of `listed` items. */
static inline size_t count_joined(const encoder *writer, size_t first, size_t listed) {
    size_t joined = 0;
    for (; first + joined < writer->entry_count; joined++) {
        const entry *keyed = entry_at(writer, first + joined);
        if (keyed->kind != INTEGER_KEY || keyed->rank != listed + joined) break;
    }
    return joined;
}

static inline void put_header(encoder *writer, size_t listed, size_t keyed) {
    uint8_t *at = room(writer, 1 + 2 * NUMBER_BYTES);
    *at = SCRIPT_TAG_TABLE;
    size_t length = 1 + write_number(at + 1, listed);
    writer->size += length + write_number(at + length, keyed);
}

static bool put_table(encoder *writer, const script_raw_slot *holder, const script_raw_table *table, int depth) {
    if (table->metatable != NULL) {
        if (holder != NULL) script_shape_add_fixed(&writer->codec->shape, holder);
        put_tagged(writer, SCRIPT_TAG_CONSTANT, (uint64_t)script_guarded_number(table));
        return true;
    }
    if (depth > SCRIPT_MAX_DEPTH || !script_first_visit(writer->lua, writer->codec, table)) return false;
    script_shape_add_table(&writer->codec->shape, holder, table);
    size_t listed = script_raw_leading_items(table), first = writer->entry_count;
    if (listed > SCRIPT_MAX_STATE || !gather_entries(writer, table, listed)) return false;
    size_t end = writer->entry_count, joined = count_joined(writer, first, listed);
    put_header(writer, listed + joined, end - first - joined);
    for (size_t i = 0; i < listed; i++)
        if (!put_value(writer, &table->array[i], depth)) return false;
    for (size_t place = first; place < end; place++) {
        const entry *keyed = entry_at(writer, place);
        if (place >= first + joined && !put_key(writer, keyed)) return false;
        if (!put_value(writer, keyed->value, depth)) return false;
    }
    writer->entry_count = first;
    return true;
}

bool script_state_encode(lua_State *lua, int state, bool ordered) {
    script_codec *codec = script_vm_of(lua)->codec;
    encoder writer = {.lua = lua, .codec = codec, .out = &codec->snapshots[!codec->current], .ordered = ordered};
    codec->snapshot.live = false;
    script_shape_start(&codec->shape);
    script_walk_start(codec);
    if (!put_table(&writer, NULL, script_raw_table_at(lua, state), 1) || writer.size > SCRIPT_MAX_STATE) return false;
    codec->current = !codec->current;
    codec->snapshot = (script_snapshot){writer.out->data, writer.size, writer.longest, ordered, .live = true};
    return true;
}
