#include "games/script/compile/state/save.h"

#include <stdlib.h>
#include <string.h>

#include "games/script/compile/runtime/pairs.h"
#include "games/script/sandbox/limits.h"
#include "games/script/state/codec.h"

enum { SCALAR_BYTES = 11, FEW_ENTRIES = 24 };

typedef struct {
    machine *m;
    ek_bytes *out;
    uint8_t *end; /* of the room in `out` */
    size_t start;
} writer;

static __attribute__((noinline)) uint8_t *more_room(writer *w, uint8_t *at, size_t bytes) {
    if (at != NULL) w->out->size = (size_t)(at - w->out->data);
    machine_require(w->m, w->out->size - w->start <= SCRIPT_MAX_STATE);
    at = ek_bytes_room(w->out, bytes);
    if (at == NULL) machine_hand_back(w->m, REASON_MEMORY);
    w->end = w->out->data + w->out->capacity - 1;
    return at;
}

static inline uint8_t *room(writer *w, uint8_t *at, size_t bytes) {
    return RT_RARELY((size_t)(w->end - at) < bytes) ? more_room(w, at, bytes) : at;
}

static inline uint8_t *put_number(uint8_t *at, uint64_t number) {
    for (; number >= 128; number >>= 7) *at++ = (uint8_t)(number | 128);
    *at = (uint8_t)number;
    return at + 1;
}

static inline uint8_t *put_tagged(uint8_t *at, uint8_t tag, uint64_t number) {
    *at = tag;
    return put_number(at + 1, number);
}

static uint8_t *put_table(writer *w, uint8_t *at, const rt_table *table);

static uint8_t *put_other(writer *w, uint8_t *at, rt_word value) {
    if (rt_is_integer(value)) {
        uint64_t doubled = (uint64_t)rt_integer_of(value) << 1;
        return put_tagged(at, SCRIPT_TAG_INTEGER, rt_integer_of(value) < 0 ? ~doubled : doubled);
    }
    if (rt_has_tag(value, RT_TABLE)) return put_table(w, at, rt_table_of(value));
    if (!rt_has_tag(value, RT_TEXT)) {
        *at = value == RT_TRUE ? SCRIPT_TAG_TRUE : SCRIPT_TAG_FALSE;
        return at + 1;
    }
    const text *spelt = text_of(&w->m->texts, value);
    if (spelt->saved >= 0) return put_tagged(at, SCRIPT_TAG_SYMBOL, (uint64_t)spelt->saved);
    at = room(w, put_tagged(at, SCRIPT_TAG_TEXT, spelt->symbol.length), spelt->symbol.length);
    return mempcpy(at, spelt->symbol.text, spelt->symbol.length);
}

/* The tag that stands for the value alone, or else at least SCRIPT_TAG_SYMBOL. */
static inline rt_word short_tag(text *const *texts, rt_word value) {
    rt_word tag = value - rt_small(SCRIPT_LOWEST_SMALL);
    if (tag < SCRIPT_TAG_FIRST_SYMBOL) return tag;
    if (!rt_has_tag(value, RT_TEXT)) return SCRIPT_TAG_SYMBOL;
    return SCRIPT_TAG_FIRST_SYMBOL + (rt_word)(unsigned)texts[rt_text_place(value)]->saved;
}

static inline uint8_t *put_value(writer *w, uint8_t *at, rt_word value) {
    at = room(w, at, 1 + 2 * SCALAR_BYTES);
    rt_word tag = short_tag(w->m->texts.all, value);
    if (tag >= SCRIPT_TAG_SYMBOL) return put_other(w, at, value);
    *at = (uint8_t)tag;
    return at + 1;
}

/* For where there is room for a byte, and for `later` more. It leaves room for those. */
static inline uint8_t *put_short(writer *w, uint8_t *at, text *const *texts, rt_word value, size_t later) {
    rt_word tag = short_tag(texts, value);
    if (tag >= SCRIPT_TAG_SYMBOL) return room(w, put_other(w, room(w, at, 1 + 2 * SCALAR_BYTES), value), later);
    *at = (uint8_t)tag;
    return at + 1;
}

/* Integers from 1 up and round to 0, then symbols, then booleans, then other texts by length and bytes. */
static int compare_saved(const void *left, const void *right, void *context) {
    const text_store *texts = context;
    const rt_word keys[2] = {((const rt_pair *)left)->key, ((const rt_pair *)right)->key};
    int kinds[2];
    uint64_t ranks[2];
    for (int i = 0; i < 2; i++) {
        const text *spelt = rt_has_tag(keys[i], RT_TEXT) ? text_of(texts, keys[i]) : NULL;
        kinds[i] = rt_is_integer(keys[i]) ? 0 : spelt == NULL ? 2 : spelt->saved >= 0 ? 1 : 3;
        ranks[i] = spelt == NULL       ? (uint64_t)(keys[i] - rt_small(1))
                   : spelt->saved >= 0 ? (uint64_t)spelt->saved
                                       : spelt->symbol.length;
    }
    if (kinds[0] != kinds[1]) return kinds[0] - kinds[1];
    if (ranks[0] != ranks[1] || kinds[0] != 3) return (ranks[0] > ranks[1]) - (ranks[0] < ranks[1]);
    return texts_compare(text_of(texts, keys[0]), text_of(texts, keys[1]));
}

static void sort_saved(machine *m, pair_list list) {
    if (list.count > FEW_ENTRIES) qsort_r(list.pairs, list.count, sizeof *list.pairs, compare_saved, &m->texts);
    for (size_t next = 1; next < list.count && list.count <= FEW_ENTRIES; next++) {
        rt_pair moved = list.pairs[next];
        size_t i = next;
        for (; i > 0 && compare_saved(&list.pairs[i - 1], &moved, &m->texts) > 0; i--)
            list.pairs[i] = list.pairs[i - 1];
        list.pairs[i] = moved;
    }
}

static uint8_t *put_any_table(writer *w, uint8_t *at, const rt_table *table) {
    pair_list list = pairs_of(w->m, table);
    if (table->hash != NULL || table->items[0] != RT_NIL || w->m->layouts[table->layout].slot_count > 1)
        sort_saved(w->m, list);
    size_t listed = 0;
    while (listed < list.count && list.pairs[listed].key == rt_small((rt_integer)listed + 1)) listed++;
    at = put_number(put_tagged(at, SCRIPT_TAG_TABLE, listed), list.count - listed);
    for (size_t i = 0; i < list.count; i++) {
        if (i >= listed) at = put_value(w, at, list.pairs[i].key);
        at = put_value(w, at, *list.pairs[i].cell);
    }
    machine_release(w->m, list.pairs);
    return at;
}

static uint8_t *put_table(writer *w, uint8_t *at, const rt_table *table) {
    if (is_constant(table)) return put_tagged(at, SCRIPT_TAG_CONSTANT, constant_of(table)->number);
    if (table->hash != NULL || table->holes > 0 || table->items[0] != RT_NIL) return put_any_table(w, at, table);
    const table_layout *layout = &w->m->layouts[table->layout];
    size_t named = 0;
    for (unsigned slot = 0; slot < layout->slot_count; slot++) named += table->slots[slot] != RT_NIL;
    at = put_number(put_tagged(at, SCRIPT_TAG_TABLE, table->size), named);
    /* A byte that is written might alias anything, so all that the loops need is read first. */
    text *const *texts = w->m->texts.all;
    const layout_slot *slots = layout->slots;
    size_t most = table->size + 2 * named;
    at = room(w, at, most);
    for (const rt_word *item = table->items + 1, *end = item + table->size; item < end; item++)
        at = put_short(w, at, texts, *item, --most);
    for (const uint8_t *slot = layout->saved_order, *end = slot + layout->slot_count; slot < end; slot++) {
        rt_word key = slots[*slot].key, value = table->slots[*slot];
        if (value == RT_NIL) continue;
        at = put_short(w, at, texts, key, --most);
        at = put_short(w, at, texts, value, --most);
    }
    return at;
}

void save_state(machine *m, ek_bytes *out) {
    machine_require(m, m->state != RT_NIL);
    writer w = {.m = m, .out = out, .start = out->size};
    uint8_t *at = put_table(&w, more_room(&w, NULL, 64), rt_table_of(m->state));
    out->size = (size_t)(at - out->data);
    machine_require(m, out->size - w.start <= SCRIPT_MAX_STATE);
}
