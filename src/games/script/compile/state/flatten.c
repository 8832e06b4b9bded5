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
static inline bool add_value(const flattener *flat, rt_word key, rt_word value, int depth) {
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

/* After the table's own node. */
static bool add_entries(const flattener *flat, const rt_table *table, int depth) {
    size_t head = flat->out->count - 1, entries = 0;
    bool fits = depth <= SCRIPT_MAX_DEPTH;
    if (table->hash != NULL) {
        pair_list list = pairs_of(flat->m, table);
        for (; fits && entries < list.count; entries++)
            fits = add_value(flat, list.pairs[entries].key, *list.pairs[entries].cell, depth + 1);
        machine_release(flat->m, list.pairs);
    } else {
        const table_layout *layout = &flat->m->layouts[table->layout];
        for (unsigned key = 0; fits && key <= table->size; key++)
            if (table->items[key] != RT_NIL)
                fits = add_value(flat, rt_small(key), table->items[key], depth + 1), entries++;
        for (unsigned slot = 0; fits && slot < layout->slot_count; slot++)
            if (table->slots[slot] != RT_NIL)
                fits = add_value(flat, layout->slots[slot].key, table->slots[slot], depth + 1), entries++;
    }
    ek_flat_node *node = &flat->out->nodes[head];
    node->kind = EK_FLAT_TABLE;
    node->span = (uint32_t)(flat->out->count - head - 1);
    node->value.integer = (int64_t)entries;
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
    ek_flat_node node = {.key_kind = EK_FLAT_NIL};
    node.kind = read_atom(&(flattener){.m = m, .out = out}, value, &node.value);
    if (!out->failed) out->nodes[out->count++] = node;
    return !out->failed;
}
