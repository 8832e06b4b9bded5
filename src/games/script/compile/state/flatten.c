#include "games/script/compile/state/flatten.h"

#include <stdio.h>

#include "games/script/compile/runtime/pairs.h"
#include "games/script/sandbox/limits.h"

enum { MOST_CONSTANT_NODES = 512 };

typedef struct {
    machine *m;
    ek_flat *out;
    size_t limit; /* of out->count */
    enum { OUTSIDE_CONSTANT, WHOLE_CONSTANT, SHALLOW_CONSTANT } within;
} flattener;

static uint8_t read_rare_atom(const flattener *flat, rt_word word, ek_atom *atom) {
    char name[32];
    switch (kind_of(word)) {
    case KIND_NIL: atom->integer = 0; return EK_FLAT_NIL;
    case KIND_TEXT: /* one made in play, which the machine may forget */
        atom->symbol = &text_of(&flat->m->texts, word)->symbol;
        atom->symbol = ek_flat_symbol(flat->out, atom->symbol->text, atom->symbol->length);
        return EK_FLAT_TEXT;
    case KIND_REAL:
        atom->real = rt_real_of(word);
        if (!rt_is_whole(atom->real)) return EK_FLAT_REAL;
        atom->integer = (int64_t)rt_real_of(word);
        return EK_FLAT_INTEGER;
    case KIND_TABLE:
        atom->symbol = ek_flat_symbol(
            flat->out, name, (size_t)snprintf(name, sizeof name, "table %llu", constant_of(rt_table_of(word))->number));
        return EK_FLAT_TEXT;
    case KIND_FUNCTION:
        atom->symbol = ek_flat_symbol(flat->out, "function", sizeof "function" - 1);
        return EK_FLAT_TEXT;
    default: atom->integer = word == RT_TRUE; return EK_FLAT_BOOLEAN;
    }
}

static inline uint8_t read_atom(const flattener *flat, rt_word word, ek_atom *atom) {
    if (rt_is_integer(word)) {
        atom->integer = rt_integer_of(word);
        return EK_FLAT_INTEGER;
    }
    const text_store *shared = flat->m->texts.base;
    if (!rt_has_tag(word, RT_TEXT) || rt_text_place(word) >= shared->count) return read_rare_atom(flat, word, atom);
    atom->symbol = &text_of(shared, word)->symbol;
    return EK_FLAT_TEXT;
}

static bool add_table(const flattener *flat, const rt_table *table, int depth);

/* False where the value is too large or too deep. */
static __attribute__((noinline)) bool add_value(const flattener *flat, rt_word key, rt_word value, int depth) {
    ek_flat *out = flat->out;
    if (RT_RARELY(out->count >= flat->limit || (out->count + 1 >= out->capacity && ek_flat_room(out, 1) == NULL)))
        return false;
    ek_flat_node *node = &out->nodes[out->count++];
    node->key_kind = read_atom(flat, key, &node->key);
    node->span = 0;
    if (rt_has_tag(value, RT_TABLE) && flat->within != SHALLOW_CONSTANT)
        return add_table(flat, rt_table_of(value), depth);
    node->kind = read_atom(flat, value, &node->value);
    return true;
}

/* Where the next node goes, kept in locals: a store to a node might otherwise hit anything. */
typedef struct {
    ek_flat_node *next, *end;
    text *const *shared;
    size_t shared_count, entries;
} cursor;

static inline void take_place(const flattener *flat, cursor *at) {
    const ek_flat *out = flat->out;
    at->next = out->nodes + out->count;
    at->end = out->nodes + (out->capacity - 1 < flat->limit ? out->capacity - 1 : flat->limit);
}

/* False for all but an integer, or a text that lasts. */
static inline bool read_common_atom(const cursor *at, rt_word word, uint8_t *kind, ek_atom *atom) {
    if (rt_is_integer(word)) {
        *kind = EK_FLAT_INTEGER;
        atom->integer = rt_integer_of(word);
        return true;
    }
    if (!rt_has_tag(word, RT_TEXT) || rt_text_place(word) >= at->shared_count) return false;
    *kind = EK_FLAT_TEXT;
    atom->symbol = &at->shared[rt_text_place(word)]->symbol;
    return true;
}

RT_INLINE bool add_entry(const flattener *flat, cursor *at, rt_word key, rt_word value, int depth) {
    if (value == RT_NIL) return true;
    ek_flat_node *node = at->next;
    at->entries++;
    if (node < at->end && read_common_atom(at, value, &node->kind, &node->value) &&
        read_common_atom(at, key, &node->key_kind, &node->key)) {
        node->span = 0;
        at->next++;
        return true;
    }
    flat->out->count = (size_t)(node - flat->out->nodes);
    bool fits = add_value(flat, key, value, depth + 1);
    take_place(flat, at);
    return fits;
}

/* After the table's own node. */
static bool add_entries(const flattener *flat, const rt_table *table, int depth) {
    size_t head = flat->out->count - 1;
    cursor at = {.shared = flat->m->texts.base->all, .shared_count = flat->m->texts.base->count};
    take_place(flat, &at);
    bool fits = depth <= SCRIPT_MAX_DEPTH;
    if (table->hash != NULL) {
        pair_list list = is_constant(table) ? constant_of(table)->pairs : pairs_of(flat->m, table);
        for (size_t i = 0; fits && i < list.count; i++)
            fits = add_entry(flat, &at, list.pairs[i].key, *list.pairs[i].cell, depth);
        machine_release(flat->m, list.pairs);
    } else {
        const table_layout *layout = &flat->m->layouts[table->layout];
        const rt_word *items = table->items;
        for (size_t key = 0, last = table->size; fits && key <= last; key++)
            fits = add_entry(flat, &at, rt_small(key), items[key], depth);
        for (unsigned slot = 0; fits && slot < layout->slot_count; slot++)
            fits = add_entry(flat, &at, layout->slots[slot].key, table->slots[slot], depth);
    }
    flat->out->count = (size_t)(at.next - flat->out->nodes);
    ek_flat_node *node = &flat->out->nodes[head];
    node->kind = EK_FLAT_TABLE;
    node->span = (uint32_t)(flat->out->count - head - 1);
    node->value.integer = (int64_t)at.entries;
    return fits;
}

static bool add_table(const flattener *flat, const rt_table *table, int depth) {
    if (!is_constant(table) || flat->within != OUTSIDE_CONSTANT) return add_entries(flat, table, depth);
    size_t after_head = flat->out->count;
    if (add_entries(&(flattener){flat->m, flat->out, after_head - 1 + MOST_CONSTANT_NODES, WHOLE_CONSTANT}, table, 1))
        return true;
    flat->out->count = after_head;
    return add_entries(&(flattener){flat->m, flat->out, flat->limit, SHALLOW_CONSTANT}, table, 1);
}

void flatten_word(machine *m, rt_word value, ek_flat *out) {
    flattener flat = {m, out, out->count + SCRIPT_MAX_STATE, OUTSIDE_CONSTANT};
    machine_require(m, !out->failed && add_value(&flat, RT_NIL, value, 1) && !out->failed);
}

bool flatten_scalar(machine *m, rt_word value, ek_flat *out) {
    if (rt_has_tag(value, RT_TABLE) || out->count + 1 >= out->capacity) return false;
    ek_flat_node *node = &out->nodes[out->count];
    *node = (ek_flat_node){.key_kind = EK_FLAT_NIL};
    node->kind = read_atom(&(flattener){.m = m, .out = out}, value, &node->value);
    out->count += !out->failed;
    return !out->failed;
}
