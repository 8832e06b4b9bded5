#include "games/script/compile/state/check.h"

#include "games/script/compile/runtime/pairs.h"
#include "games/script/sandbox/limits.h"

enum { MOST_COUNTED = 1 << 20 };

static void check_contents(machine *m, rt_table *table, int depth);

/* Every table in the state was either met by the last walk or by none, so two marks in turn are enough. */
RT_INLINE void check_cell(machine *m, rt_word *cell, int depth) {
    if (rt_is_integer(*cell) || (*cell & 7) <= RT_TEXT) return;
    if (rt_has_tag(*cell, RT_TABLE)) {
        rt_table *table = rt_table_of(*cell);
        if (is_constant(table)) return;
        machine_require(m, table->mark != m->mark && depth < SCRIPT_MAX_DEPTH);
        table->mark = m->mark;
        if (SCRIPT_MAX_DEPTH - 1 - depth < m->core.headroom) m->core.headroom = SCRIPT_MAX_DEPTH - 1 - depth;
        if (!m->layouts[table->layout].is_leaf) check_contents(m, table, depth + 1);
    } else {
        *cell = rt_wide(&m->core, machine_whole(m, *cell));
    }
}

static void check_hash(machine *m, rt_hash *hash, int depth) {
    for (unsigned i = 0; i < hash->used; i++) {
        rt_entry *entry = &hash->entries[hash->order[i]];
        if (entry->value == RT_NIL) continue;
        machine_require(m, !(kind_of(entry->key) & (KIND_TABLE | KIND_FUNCTION)));
        check_cell(m, &entry->value, depth);
    }
}

static void check_contents(machine *m, rt_table *table, int depth) {
    const table_layout *layout = &m->layouts[table->layout];
    if (layout->items.checked)
        for (rt_word *item = table->items, *last = item + table->size; item <= last; item++) check_cell(m, item, depth);
    for (unsigned i = 0; i < layout->checked_count; i++) check_cell(m, &table->slots[layout->checked_slots[i]], depth);
    if (table->hash != NULL && layout->checks_hash) check_hash(m, table->hash, depth);
}

void check_state(machine *m) {
    m->mark = m->mark == 1 ? 2 : 1;
    m->core.headroom = SCRIPT_MAX_DEPTH - 1;
    check_cell(m, &m->state, 0);
}

typedef struct {
    machine *m;
    size_t entries;
    unsigned kinds, key_kinds;
} survey;

static void survey_table(survey *found, const rt_table *table, int depth);

static inline void survey_value(survey *found, rt_word value, int depth) {
    unsigned kind = kind_of(value);
    if (kind == KIND_TABLE) survey_table(found, rt_table_of(value), depth + 1);
    found->kinds |= kind == KIND_REAL && rt_is_whole(rt_real_of(value)) ? KIND_INTEGER : kind;
}

/* A table that is met twice counts twice, and a cycle is too deep. */
static void survey_table(survey *found, const rt_table *table, int depth) {
    if (is_constant(table)) return;
    const table_layout *layout = &found->m->layouts[table->layout];
    unsigned hashed = table->hash != NULL ? table->hash->used : 0;
    found->entries += (size_t)table->size + 1 + layout->slot_count + hashed;
    machine_require(found->m, depth <= SCRIPT_MAX_DEPTH && found->entries < MOST_COUNTED);
    for (unsigned key = 0; layout->items.checked && key <= table->size; key++)
        survey_value(found, table->items[key], depth);
    for (unsigned i = 0; i < layout->checked_count; i++)
        survey_value(found, table->slots[layout->checked_slots[i]], depth);
    for (unsigned i = 0; i < hashed; i++) {
        const rt_entry *entry = &table->hash->entries[table->hash->order[i]];
        if (entry->value != RT_NIL) found->key_kinds |= kind_of(entry->key);
        survey_value(found, entry->value, depth);
    }
}

size_t count_entries(machine *m, rt_word value) {
    survey found = {.m = m};
    survey_value(&found, value, 0);
    return found.entries;
}

void check_view(machine *m, rt_word view) {
    survey found = {.m = m};
    survey_value(&found, view, 0);
    machine_require(m, view != RT_NIL && !(found.kinds & (KIND_REAL | KIND_FUNCTION)) &&
                           !(found.key_kinds & (KIND_TABLE | KIND_FUNCTION)));
}
