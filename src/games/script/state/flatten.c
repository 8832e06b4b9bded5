#include "games/script/state/flatten.h"

#include <stdio.h>

#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/tables.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/codec.h"

enum { MOST_CONSTANT_NODES = 512 };

typedef struct {
    lua_State *lua;
    ek_flat *out;
    size_t limit; /* of out->count */
    enum { OUTSIDE_CONSTANT, WHOLE_CONSTANT, SHALLOW_CONSTANT } within;
} flattener;

static const ek_symbol *symbol_at(const flattener *flat, int index) {
    const script_codec *codec = script_vm_of(flat->lua)->codec;
    size_t length = 0;
    const char *text = lua_tolstring(flat->lua, index, &length);
    const script_address_slot *known = script_symbol_slot(codec, text);
    if (known->address != NULL) return (const ek_symbol *)codec->flat_symbols.data + known->number;
    return ek_flat_symbol(flat->out, text, length);
}

/* A table is given by its number among the constants. */
static uint8_t read_atom(const flattener *flat, int index, ek_atom *atom) {
    lua_State *lua = flat->lua;
    lua_Integer whole = 0;
    char name[32];
    switch (lua_type(lua, index)) {
    case LUA_TNIL: return EK_FLAT_NIL;
    case LUA_TBOOLEAN: atom->integer = lua_toboolean(lua, index); return EK_FLAT_BOOLEAN;
    case LUA_TSTRING: atom->symbol = symbol_at(flat, index); return EK_FLAT_TEXT;
    case LUA_TNUMBER:
        if (script_to_whole(lua, index, &whole)) {
            atom->integer = whole;
            return EK_FLAT_INTEGER;
        }
        atom->real = lua_tonumber(lua, index);
        return EK_FLAT_REAL;
    case LUA_TTABLE:
        atom->symbol = ek_flat_symbol(
            flat->out, name, (size_t)snprintf(name, sizeof name, "table %lld", script_constant_number(lua, index)));
        return EK_FLAT_TEXT;
    default: atom->symbol = ek_flat_symbol(flat->out, "function", sizeof "function" - 1); return EK_FLAT_TEXT;
    }
}

static bool add_value(flattener *flat, int index, ek_flat_node node, int depth);

static bool add_table(flattener *flat, int index, ek_flat_node node, int depth) {
    if (depth > SCRIPT_MAX_DEPTH) return false;
    lua_State *lua = flat->lua;
    script_need_stack(lua, 8);
    int contents = script_push_contents(lua, index);
    script_keys keys;
    script_sort_keys(lua, contents, &keys);
    node.kind = EK_FLAT_TABLE;
    size_t table = ek_flat_add(flat->out, node);
    bool fits = true;
    for (size_t i = 0; i < keys.count && fits; i++) {
        script_meter_pace(lua);
        ek_flat_node entry = {0};
        script_push_key(lua, &keys.keys[i]);
        entry.key_kind = read_atom(flat, -1, &entry.key);
        lua_rawget(lua, contents);
        fits = add_value(flat, lua_gettop(lua), entry, depth + 1);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 2);
    if (fits) ek_flat_end_table(flat->out, table);
    return fits;
}

static bool add_constant(const flattener *flat, int index, ek_flat_node node) {
    size_t start = flat->out->count;
    flattener whole = {flat->lua, flat->out, start + MOST_CONSTANT_NODES, WHOLE_CONSTANT};
    if (add_table(&whole, index, node, 1)) return true;
    flat->out->count = start;
    return add_table(&(flattener){flat->lua, flat->out, flat->limit, SHALLOW_CONSTANT}, index, node, 1);
}

/* False where the value is too large or too deep. */
static bool add_value(flattener *flat, int index, ek_flat_node node, int depth) {
    if (flat->out->count >= flat->limit || flat->out->failed) return false;
    if (!lua_istable(flat->lua, index) || flat->within == SHALLOW_CONSTANT) {
        node.kind = read_atom(flat, index, &node.value);
        ek_flat_add(flat->out, node);
        return true;
    }
    if (flat->within == OUTSIDE_CONSTANT && script_constant_number(flat->lua, index) != 0)
        return add_constant(flat, index, node);
    return add_table(flat, index, node, depth);
}

void script_flatten(lua_State *lua, int index, ek_flat *out) {
    flattener flat = {lua, out, out->count + SCRIPT_MAX_STATE, OUTSIDE_CONSTANT};
    bool fits = add_value(&flat, lua_absindex(lua, index), (ek_flat_node){0}, 1);
    if (out->failed) {
        ek_fail_memory(script_vm_of(lua)->error);
        script_halt(lua, EK_STEP_FAILED);
    }
    if (!fits)
        SCRIPT_RAISE(lua,
                     "this player reads the state, the options and the tag, and one of them holds itself, is nested "
                     "more than %d deep or has over a million entries.",
                     SCRIPT_MAX_DEPTH);
}

static void push_atom(lua_State *lua, uint8_t kind, ek_atom atom) {
    switch (kind) {
    case EK_FLAT_BOOLEAN: lua_pushboolean(lua, atom.integer != 0); break;
    case EK_FLAT_INTEGER: lua_pushinteger(lua, atom.integer); break;
    case EK_FLAT_REAL: lua_pushnumber(lua, atom.real); break;
    case EK_FLAT_TEXT: lua_pushlstring(lua, atom.symbol->text, atom.symbol->length); break;
    case EK_FLAT_TABLE: lua_newtable(lua); break;
    default: lua_pushnil(lua);
    }
}

void script_push_flat(lua_State *lua, const ek_flat_node *node) {
    script_need_stack(lua, 4);
    push_atom(lua, node->kind, node->value);
    for (const ek_flat_node *entry = node + 1; entry < ek_flat_next(node); entry = ek_flat_next(entry)) {
        if (entry->key_kind == EK_FLAT_NIL) continue;
        push_atom(lua, entry->key_kind, entry->key);
        script_push_flat(lua, entry);
        lua_rawset(lua, -3);
    }
}
