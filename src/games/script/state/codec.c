#include "games/script/state/codec.h"

#include <string.h>

#include "base/value/flat.h"
#include "games/script/load/source.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/vm.h"

enum {
    MOST_SYMBOLS = 2048,
    LONGEST_SYMBOL = 32 /* within the 40 bytes up to which Lua keeps a single copy of a string */
};

static void add_symbols(lua_State *lua, script_codec *codec, const script_source *source) {
    lua_newtable(lua);
    const script_mention *last = NULL;
    for (size_t i = 0; i < source->mention_count && codec->symbol_count < MOST_SYMBOLS; i++) {
        const script_mention *name = &source->mentions[i];
        if (name->length > LONGEST_SYMBOL) break;
        if (last != NULL && last->length == name->length && memcmp(last->text, name->text, name->length) == 0) continue;
        last = name;
        lua_pushlstring(lua, name->text, name->length);
        lua_rawseti(lua, -2, (lua_Integer)++codec->symbol_count);
    }
    script_buffer_grow(lua, &codec->symbols, 4 * codec->symbol_count * sizeof(script_address_slot));
    script_buffer_grow(lua, &codec->flat_symbols, codec->symbol_count * sizeof(ek_symbol));
    for (size_t number = 0; number < codec->symbol_count; number++) {
        lua_rawgeti(lua, -1, (lua_Integer)number + 1);
        ek_symbol *symbol = (ek_symbol *)codec->flat_symbols.data + number;
        symbol->text = lua_tolstring(lua, -1, &symbol->length);
        *script_symbol_slot(codec, symbol->text) = (script_address_slot){symbol->text, number};
        symbol->hash = ek_text_hash(symbol->text, symbol->length);
        lua_pop(lua, 1);
    }
    lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_SYMBOLS);
}

void script_codec_open(lua_State *lua, const script_source *source) {
    script_vm *vm = script_vm_of(lua);
    script_codec *codec = lua_newuserdatauv(lua, sizeof *codec, 0);
    *codec = (script_codec){0};
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &vm->codec);
    vm->codec = codec;
    add_symbols(lua, codec, source);
}

/* Slots of earlier walks count as empty, so starting a walk clears nothing. */
static inline bool add_visit(script_codec *codec, const void *address) {
    script_address_slot *slots = codec->visited.data;
    size_t mask = codec->visited.capacity / sizeof *slots - 1, place = script_address_hash(address) & mask;
    for (; slots[place].number == codec->walk; place = (place + 1) & mask)
        if (slots[place].address == address) return false;
    slots[place] = (script_address_slot){address, codec->walk};
    codec->visited_count++;
    return true;
}

static __attribute__((noinline)) void grow_visited(lua_State *lua, script_codec *codec) {
    size_t old_bytes = codec->visited.capacity;
    script_buffer_grow(lua, &codec->spare, old_bytes);
    if (old_bytes > 0) memcpy(codec->spare.data, codec->visited.data, old_bytes);
    script_buffer_grow(lua, &codec->visited, 2 * old_bytes);
    const script_address_slot *old = codec->spare.data;
    uint64_t old_walk = codec->walk;
    script_walk_start(codec);
    for (size_t i = 0; i < old_bytes / sizeof *old; i++)
        if (old[i].number == old_walk) add_visit(codec, old[i].address);
}

bool script_first_visit(lua_State *lua, script_codec *codec, const void *table) {
    if (2 * codec->visited_count * sizeof(script_address_slot) >= codec->visited.capacity) grow_visited(lua, codec);
    return add_visit(codec, table);
}
