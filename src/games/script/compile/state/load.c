#include "games/script/compile/state/load.h"

#include <string.h>

#include "games/script/compile/runtime/tables.h"
#include "games/script/sandbox/limits.h"
#include "games/script/state/codec.h"

typedef struct {
    machine *m;
    const uint8_t *at, *end;
} reader;

static inline uint8_t take_byte(reader *in) {
    machine_require(in->m, in->at < in->end);
    return *in->at++;
}

static inline uint64_t take_number(reader *in) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = take_byte(in);
        machine_require(in->m, shift < 64);
        number |= (uint64_t)(byte & 127) << shift;
        if (byte < 128) return number;
    }
}

static inline size_t take_count(reader *in) {
    uint64_t count = take_number(in);
    machine_require(in->m, count <= (size_t)(in->end - in->at));
    return count;
}

static inline rt_word symbol(const reader *in, uint64_t number) {
    machine_require(in->m, number < in->m->image->symbol_count);
    return in->m->image->symbols[number];
}

static rt_word take_table(reader *in, int layout, int depth);

static rt_word take_other(reader *in, uint8_t tag, stored_type expected, int depth) {
    machine *m = in->m;
    if (tag == SCRIPT_TAG_FALSE || tag == SCRIPT_TAG_TRUE) return rt_boolean(tag == SCRIPT_TAG_TRUE);
    if (tag == SCRIPT_TAG_TABLE) return take_table(in, expected.layout, depth + 1);
    if (tag == SCRIPT_TAG_TEXT) {
        size_t length = take_count(in);
        in->at += length;
        return machine_text(m, (const char *)in->at - length, length);
    }
    uint64_t number = take_number(in);
    if (tag == SCRIPT_TAG_SYMBOL) return symbol(in, number);
    if (tag == SCRIPT_TAG_INTEGER) return rt_wide(&m->core, (rt_integer)(number & 1 ? ~(number >> 1) : number >> 1));
    machine_require(m, number >= 1 && number <= m->image->table_count &&
                           rt_table_of(m->image->tables[number])->layout == expected.layout);
    return m->image->tables[number];
}

static inline rt_word take_value(reader *in, stored_type expected, int depth) {
    uint8_t tag = take_byte(in);
    if (tag < SCRIPT_TAG_FIRST_SYMBOL) {
        machine_require(in->m, expected.kinds & KIND_INTEGER);
        return rt_small(tag + SCRIPT_LOWEST_SMALL);
    }
    if (tag < SCRIPT_TAG_SYMBOL) {
        machine_require(in->m, expected.kinds & KIND_TEXT);
        return symbol(in, tag - SCRIPT_TAG_FIRST_SYMBOL);
    }
    rt_word value = take_other(in, tag, expected, depth);
    machine_require(in->m, expected.kinds & kind_of(value));
    return value;
}

static inline void take_entry(reader *in, rt_table *table, const table_layout *layout, int depth) {
    rt_word key = take_value(in, (stored_type){.kinds = layout->key_kinds & ~(unsigned)KIND_TABLE}, depth);
    bool named = rt_has_tag(key, RT_TEXT) && rt_text_place(key) < in->m->named_texts;
    unsigned slot = named ? layout->slot_of[rt_text_place(key)] : 0;
    if (slot > 0)
        table->slots[slot - 1] = take_value(in, layout->slots[slot - 1].type, depth);
    else
        table_set(&in->m->core, table, key, take_value(in, rt_is_integer(key) ? layout->items : layout->others, depth));
}

static rt_word take_table(reader *in, int number, int depth) {
    const table_layout *layout = &in->m->layouts[number];
    machine_require(in->m, depth <= SCRIPT_MAX_DEPTH && layout->has_mutable);
    size_t listed = take_count(in), keyed = take_count(in);
    rt_table *table = table_new(in->m, number, listed + layout->capacity);
    for (size_t key = 1; key <= listed; key++) table->items[key] = take_value(in, layout->items, depth);
    table->size = (unsigned)listed;
    table->mark = RT_MARK_STORED;
    for (; keyed > 0; keyed--) take_entry(in, table, layout, depth);
    return rt_tagged(table, RT_TABLE);
}

void load_state(machine *m, const uint8_t *bytes, size_t size) {
    machine_require(m, size > 0 && size <= SCRIPT_MAX_STATE);
    reader in = {m, bytes, bytes + size};
    rt_word state = take_value(&in, (stored_type){.kinds = KIND_TABLE, .layout = m->image->state_layout}, 0);
    machine_require(m, in.at == in.end);
    m->state = state;
}

void load_keep_copy(const machine *m, heap_copy *copy) {
    copy->heap.size = 0;
    copy->state = m->state;
    copy->texts_forgotten = m->texts_forgotten;
    if (m->filled == 0) ek_bytes_add(&copy->heap, m->chunk_start, machine_heap_used(m));
}

bool load_from_copy(machine *m, const heap_copy *copy) {
    if (copy->heap.size == 0 || copy->heap.failed || copy->texts_forgotten != m->texts_forgotten) return false;
    m->core.next = mempcpy(m->chunk_start, copy->heap.data, copy->heap.size);
    m->state = copy->state;
    return true;
}
