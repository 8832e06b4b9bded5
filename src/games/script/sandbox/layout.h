/* Lua 5.4's tables and strings as they lie in memory. The state is walked after every turn, and through lua_next that
 * takes twice as long as a typical turn itself; reading the slots in place takes a fraction of one.
 *
 * The layout is private to Lua (lobject.h and ltable.h), and no header of it is installed. So it is described here and
 * nowhere else, other versions do not compile, and script_check_layout tries it against the library that is linked.
 * Lua never moves a table or a string, and moves a table's slots only when a key is added. */
#ifndef EK_SCRIPT_LAYOUT_H
#define EK_SCRIPT_LAYOUT_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

#if LUA_VERSION_NUM != 504 || LUA_VERSION_RELEASE_NUM < 50403
#error "Scripts need Lua 5.4, from 5.4.3 on."
#endif

/* A type in the low four bits, then its variant, then a bit for what the collector owns. */
enum {
    SCRIPT_TYPE_BITS = 15,
    SCRIPT_IS_FALSE = LUA_TBOOLEAN,
    SCRIPT_IS_TRUE = LUA_TBOOLEAN | 16,
    SCRIPT_IS_INTEGER = LUA_TNUMBER,
    SCRIPT_IS_REAL = LUA_TNUMBER | 16,
    SCRIPT_IS_SHORT_STRING = LUA_TSTRING | 64,
    SCRIPT_IS_LONG_STRING = LUA_TSTRING | 16 | 64,
    SCRIPT_IS_TABLE = LUA_TTABLE | 64
};

typedef struct {
    const void *next_object;
    uint8_t type, marks, extra, short_length;
    unsigned hash;
    size_t long_length;
    char text[];
} script_raw_string;

typedef union {
    lua_Integer integer;
    lua_Number real;
    const script_raw_string *string;
    const struct script_raw_table *table;
} script_raw_value;

typedef struct {
    script_raw_value as;
    uint8_t type;
} script_raw_slot;

/* The key's type lies in the padding of the value's slot, so never assign a whole slot. */
typedef union {
    script_raw_slot value;
    struct {
        script_raw_value unused_value;
        uint8_t unused_type, type;
        int next_node;
        script_raw_value as;
    } key;
} script_raw_node;

typedef struct script_raw_table {
    const void *next_object;
    uint8_t type, marks, flags, node_bits;
    unsigned array_limit;
    script_raw_slot *array; /* the values of keys 1, 2, ..., which may be empty */
    script_raw_node *nodes; /* all other entries; the key of an empty one means nothing */
    const script_raw_node *last_free;
    const struct script_raw_table *metatable;
} script_raw_table;

/* The value at `index` must be a table. */
static inline const script_raw_table *script_raw_table_at(lua_State *lua, int index) {
    return lua_topointer(lua, index);
}

static inline bool script_raw_is_empty(const script_raw_slot *slot) {
    return (slot->type & SCRIPT_TYPE_BITS) == LUA_TNIL;
}

/* Under this flag the limit is only Lua's hint for `#`, and the size is the power of two that it rounds up to. */
static inline size_t script_raw_array_size(const script_raw_table *table) {
    enum { LIMIT_IS_HINT = 128 };
    unsigned limit = table->array_limit;
    return (table->flags & LIMIT_IS_HINT) && limit > 1 ? (size_t)2 << (31 - __builtin_clz(limit - 1)) : limit;
}

/* The array's slots before its first empty one. */
static inline size_t script_raw_leading_items(const script_raw_table *table) {
    size_t count = 0, size = script_raw_array_size(table);
    while (count < size && !script_raw_is_empty(&table->array[count])) count++;
    return count;
}

static inline size_t script_raw_node_count(const script_raw_table *table) { return (size_t)1 << table->node_bits; }

/* True only if all entries lie in the array, and for most tables whose entries do. */
static inline bool script_raw_has_no_nodes(const script_raw_table *table) {
    return table->node_bits == 0 && script_raw_is_empty(&table->nodes->value);
}

static inline size_t script_raw_length(const script_raw_string *string) {
    return string->type == LUA_TSTRING ? string->short_length : string->long_length;
}

/* The only writes that are made in place, since the collector need not hear of a value that it does not own. */
static inline void script_raw_set_integer(script_raw_slot *slot, lua_Integer integer) {
    slot->as.integer = integer;
    slot->type = SCRIPT_IS_INTEGER;
}

static inline void script_raw_set_boolean(script_raw_slot *slot, bool truth) {
    slot->type = truth ? SCRIPT_IS_TRUE : SCRIPT_IS_FALSE;
}

/* The variable behind an upvalue of a Lua function. It stays in place once the function that declared it returns. */
static inline const script_raw_slot *script_raw_upvalue(lua_State *lua, int function, int number) {
    const struct {
        const void *next_object;
        uint8_t type, marks;
        const script_raw_slot *slot;
    } *upvalue = lua_upvalueid(lua, function, number);
    return upvalue->slot;
}

/* Ends the run unless values made through Lua's own interface read back as described here. */
void script_check_layout(lua_State *lua);

#endif
