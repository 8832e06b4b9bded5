/* The format of an encoded state, and what its writer and reader share.
 *
 * A value is a tag byte and what the tag calls for. Small integers and the strings that the script's text mentions
 * (its symbols) take the tag alone, since a solve keeps millions of states. A table is the length of its list, the
 * number of its other entries, the list's items, and then keys and values. A frozen table is kept by
 * its number, so that it is still the same table after a load. Numbers are written seven bits to a byte, lowest
 * first. */
#ifndef EK_SCRIPT_CODEC_H
#define EK_SCRIPT_CODEC_H

#include "base/value/flat.h"
#include "games/script/load/source.h"
#include "games/script/sandbox/heap.h"

enum {
    SCRIPT_LOWEST_SMALL = -8, /* tags below SCRIPT_TAG_FIRST_SYMBOL are integers, from this one up */
    SCRIPT_TAG_FIRST_SYMBOL = 128,
    SCRIPT_TAG_SYMBOL = 249, /* one whose number does not fit in the tag */
    SCRIPT_TAG_FALSE,
    SCRIPT_TAG_TRUE,
    SCRIPT_TAG_INTEGER,
    SCRIPT_TAG_TEXT,
    SCRIPT_TAG_TABLE,
    SCRIPT_TAG_CONSTANT
};

typedef struct {
    const void *address;
    uint64_t number; /* of a symbol; in the set of visited tables, of the walk that met it */
} script_address_slot;

/* The state as it was last encoded or loaded. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
    size_t longest; /* bytes in its longest string */
    bool ordered;
    bool live; /* it was encoded from the state in SCRIPT_SLOT_STATE, which has not been touched since */
} script_snapshot;

typedef struct script_codec {
    script_snapshot snapshot;
    script_buffer snapshots[2]; /* the current one, and the one being written */
    unsigned current;
    bool needs_order; /* some state could not be written in the order of Lua's own walk, so none is tried again */
    script_buffer entries, spare;
    /* A hash table of script_address_slot. Lua keeps one copy of a short string, so the address of its text names it.
     */
    script_buffer symbols;
    script_buffer flat_symbols; /* ek_symbol, by number */
    script_buffer visited;      /* a hash table of script_address_slot, for tables */
    size_t symbol_count, visited_count;
    uint64_t walk;
} script_codec;

/* Once for each interpreter, before any state is encoded or decoded. */
void script_codec_open(lua_State *lua, const script_source *source);

static inline size_t script_address_hash(const void *address) {
    return (size_t)((uintptr_t)address * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

/* The slot of this address in the table of symbols; its address is NULL if it is none. */
static inline script_address_slot *script_symbol_slot(const script_codec *codec, const void *address) {
    script_address_slot *slots = codec->symbols.data;
    size_t mask = codec->symbols.capacity / sizeof *slots - 1, place = script_address_hash(address) & mask;
    while (slots[place].address != address && slots[place].address != NULL) place = (place + 1) & mask;
    return &slots[place];
}

/* Starts a walk that has visited no table. */
static inline void script_walk_start(script_codec *codec) {
    codec->walk++;
    codec->visited_count = 0;
}

/* Whether this walk meets the table for the first time. */
bool script_first_visit(lua_State *lua, script_codec *codec, const void *table);

#endif
