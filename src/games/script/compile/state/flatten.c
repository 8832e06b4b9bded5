#include "games/script/compile/state/flatten.h"

#include <stdio.h>

#include "base/random.h"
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

/* The texts of the script itself. Loops keep this in locals, since a store to a node might otherwise hit it. */
typedef struct {
    text *const *all;
    size_t count;
} lasting_texts;

static inline lasting_texts lasting_texts_of(const machine *m) {
    return (lasting_texts){m->texts.base->all, m->texts.base->count};
}

/* One comparison tests a word's tag and its number, since any other tag is rotated into the high bits. */
RT_INLINE bool is_lasting(lasting_texts texts, rt_word word) {
    return ek_rotate_left(word - RT_TEXT, 61) < texts.count;
}

RT_INLINE uint8_t read_atom(const flattener *flat, lasting_texts texts, rt_word word, ek_atom *atom) {
    if (is_lasting(texts, word)) {
        atom->symbol = &texts.all[rt_text_place(word)]->symbol;
        return EK_FLAT_TEXT;
    }
    if (!rt_is_integer(word)) return read_rare_atom(flat, word, atom);
    atom->integer = rt_integer_of(word);
    return EK_FLAT_INTEGER;
}

static inline bool add_table(const flattener *flat, const rt_table *table, size_t later, int depth);

/* Room is made for a whole table at once, and for `later` nodes of the tables around it. */
RT_INLINE bool make_room(ek_flat *out, size_t nodes) {
    return !RT_RARELY(out->count + nodes >= out->capacity) || ek_flat_room(out, nodes) != NULL;
}

/* Gives the place of the next node, or NULL where the value is too large or too deep. `node` has its key. */
RT_INLINE ek_flat_node *put_value(const flattener *flat, lasting_texts texts, ek_flat_node *node, rt_word value,
                                  size_t later, int depth) {
    if (is_lasting(texts, value) || !rt_has_tag(value, RT_TABLE) || flat->within == SHALLOW_CONSTANT) {
        node->kind = read_atom(flat, texts, value, &node->value);
        return node + 1;
    }
    ek_flat *out = flat->out;
    out->count = (size_t)(node + 1 - out->nodes);
    return add_table(flat, rt_table_of(value), later, depth) ? out->nodes + out->count : NULL;
}

RT_INLINE ek_flat_node *put_entry(const flattener *flat, lasting_texts texts, ek_flat_node *node, rt_word key,
                                  rt_word value, size_t later, int depth) {
    node->span = 0;
    node->key_kind = read_atom(flat, texts, key, &node->key);
    return put_value(flat, texts, node, value, later, depth + 1);
}

/* Most of a view is lists of names or of numbers, so each has a loop of its own. Gives how many items it has put. */
RT_INLINE size_t put_plain_items(lasting_texts texts, ek_flat_node *restrict nodes, const rt_word *items, size_t size) {
    size_t key = 1;
    for (; key <= size && is_lasting(texts, items[key]); key++)
        nodes[key - 1] = (ek_flat_node){EK_FLAT_INTEGER,
                                        EK_FLAT_TEXT,
                                        0,
                                        {.integer = (int64_t)key},
                                        {.symbol = &texts.all[rt_text_place(items[key])]->symbol}};
    for (; key <= size && rt_is_integer(items[key]); key++)
        nodes[key - 1] = (ek_flat_node){
            EK_FLAT_INTEGER, EK_FLAT_INTEGER, 0, {.integer = (int64_t)key}, {.integer = rt_integer_of(items[key])}};
    return key - 1;
}

/* Each of these comes after the table's own node, and gives the place after its entries, or NULL. */
static ek_flat_node *put_pairs(const flattener *flat, const rt_table *table, size_t later, int depth, size_t *entries) {
    pair_list list = is_constant(table) ? constant_of(table)->pairs : pairs_of(flat->m, table);
    lasting_texts texts = lasting_texts_of(flat->m);
    later += list.count;
    ek_flat_node *next = make_room(flat->out, later) ? flat->out->nodes + flat->out->count : NULL;
    for (size_t i = 0; next != NULL && i < list.count; i++)
        next = put_entry(flat, texts, next, list.pairs[i].key, *list.pairs[i].cell, later, depth);
    machine_release(flat->m, list.pairs);
    *entries = list.count;
    return next;
}

static __attribute__((noinline)) ek_flat_node *put_rest(const flattener *flat, const rt_table *table,
                                                        ek_flat_node *next, size_t later, int depth, size_t *entries) {
    const table_layout *layout = &flat->m->layouts[table->layout];
    lasting_texts texts = lasting_texts_of(flat->m);
    size_t count = *entries;
    for (size_t key = count + (count > 0); next != NULL && key <= table->size; key++) {
        if (table->items[key] == RT_NIL) continue;
        next = put_entry(flat, texts, next, rt_small(key), table->items[key], later, depth);
        count++;
    }
    for (unsigned slot = 0; next != NULL && slot < layout->slot_count; slot++) {
        if (table->slots[slot] == RT_NIL) continue;
        next = put_entry(flat, texts, next, layout->slots[slot].key, table->slots[slot], later, depth);
        count++;
    }
    *entries = count;
    return next;
}

RT_INLINE ek_flat_node *put_items_and_slots(const flattener *flat, const rt_table *table, size_t later, int depth,
                                            size_t *entries) {
    size_t slots = flat->m->layouts[table->layout].slot_count, size = table->size;
    later += size + 1 + slots;
    if (!make_room(flat->out, later)) return NULL;
    ek_flat_node *next = flat->out->nodes + flat->out->count;
    bool from_one = table->items[0] == RT_NIL;
    *entries = from_one ? put_plain_items(lasting_texts_of(flat->m), next, table->items, size) : 0;
    next += *entries;
    return from_one && *entries == size && slots == 0 ? next : put_rest(flat, table, next, later, depth, entries);
}

static bool add_entries(const flattener *flat, const rt_table *table, size_t later, int depth) {
    ek_flat *out = flat->out;
    size_t head = out->count - 1, entries = 0;
    if (depth > SCRIPT_MAX_DEPTH || out->count > flat->limit) return false;
    ek_flat_node *end = table->hash != NULL ? put_pairs(flat, table, later, depth, &entries)
                                            : put_items_and_slots(flat, table, later, depth, &entries);
    if (end == NULL) return false;
    out->count = (size_t)(end - out->nodes);
    ek_flat_node *node = &out->nodes[head];
    node->kind = EK_FLAT_TABLE;
    node->span = (uint32_t)(end - node - 1);
    node->value.integer = (int64_t)entries;
    return out->count <= flat->limit;
}

static bool add_constant(const flattener *flat, const rt_table *table, size_t later) {
    size_t after_head = flat->out->count, limit = after_head - 1 + MOST_CONSTANT_NODES;
    if (add_entries(&(flattener){flat->m, flat->out, limit, WHOLE_CONSTANT}, table, later, 1)) return true;
    flat->out->count = after_head;
    return add_entries(&(flattener){flat->m, flat->out, flat->limit, SHALLOW_CONSTANT}, table, later, 1);
}

static inline bool add_table(const flattener *flat, const rt_table *table, size_t later, int depth) {
    return is_constant(table) && flat->within == OUTSIDE_CONSTANT ? add_constant(flat, table, later)
                                                                  : add_entries(flat, table, later, depth);
}

void flatten_word(machine *m, rt_word value, ek_flat *out) {
    flattener flat = {m, out, out->count + SCRIPT_MAX_STATE, OUTSIDE_CONSTANT};
    machine_require(m, !out->failed && make_room(out, 1));
    ek_flat_node *end = put_entry(&flat, lasting_texts_of(m), out->nodes + out->count, RT_NIL, value, 0, 0);
    machine_require(m, end != NULL && !out->failed);
    out->count = (size_t)(end - out->nodes);
}

bool flatten_scalar(machine *m, rt_word value, ek_flat *out) {
    if (rt_has_tag(value, RT_TABLE) || out->count + 1 >= out->capacity) return false;
    ek_flat_node *node = &out->nodes[out->count];
    *node = (ek_flat_node){.key_kind = EK_FLAT_NIL};
    node->kind = read_atom(&(flattener){.m = m, .out = out}, lasting_texts_of(m), value, &node->value);
    out->count += !out->failed;
    return !out->failed;
}
