#include "games/script/compile/infer/layouts.h"

#include <stdlib.h>
#include <string.h>

#include "games/script/sandbox/limits.h"

enum { MOST_SLOTS = 250, MOST_LAYOUTS = 2000, FIRST_CAPACITY = 7 };

/* Between turns a whole float becomes an integer. */
static void follow(inference *in, type *stored) {
    if (stored->tables != NULL) infer_set(in, &class_root(stored->tables)->in_state);
    if (stored->kinds & KIND_REAL) type_join(in, stored, type_of_kinds(KIND_INTEGER));
}

void layouts_follow_state(inference *in, table_class *state) {
    infer_set(in, &class_root(state)->in_state);
    for (table_class *tables = in->classes; tables != NULL; tables = tables->next) {
        if (tables->merged_into != NULL || !tables->in_state || !tables->has_mutable) continue;
        follow(in, &tables->items);
        follow(in, &tables->computed);
        for (class_field *field = tables->fields; field != NULL; field = field->next) {
            follow(in, &field->type);
            if (field->spelt) type_union(in, field->type, tables->computed); /* one slot, so one class */
        }
    }
}

static int height_within(type stored) { return stored.tables != NULL ? class_root(stored.tables)->height : 0; }
static int larger(int a, int b) { return a > b ? a : b; }

/* Constants count for nothing, since neither a state nor a strategy's check looks into them. */
static void find_heights(inference *in) {
    for (int round = 0; round <= SCRIPT_MAX_DEPTH; round++) {
        for (table_class *tables = in->classes; tables != NULL; tables = tables->next) {
            if (tables->merged_into != NULL || !tables->has_mutable) continue;
            int below = larger(height_within(tables->items), height_within(tables->computed));
            for (const class_field *field = tables->fields; field != NULL; field = field->next)
                below = larger(below, height_within(field->type));
            tables->height = below + 1;
        }
    }
}

bool class_may_be_deep(table_class *tables) { return class_root(tables)->height > SCRIPT_MAX_DEPTH; }

static stored_type stored(type a, type b) {
    table_class *tables = a.tables != NULL ? a.tables : b.tables;
    stored_type both = {.kinds = a.kinds | b.kinds, .layout = tables != NULL ? class_root(tables)->layout : 0};
    both.checked = both.kinds & (KIND_REAL | KIND_FUNCTION) || (tables != NULL && class_root(tables)->has_mutable);
    return both;
}

static int by_bytes(const void *left, const void *right) {
    const frozen_text *a = ((const layout_slot *)left)->name, *b = ((const layout_slot *)right)->name;
    int order = memcmp(a->bytes, b->bytes, a->length < b->length ? a->length : b->length);
    return order != 0 ? order : (a->length > b->length) - (a->length < b->length);
}

static bool saved_before(const frozen_text *a, const frozen_text *b) {
    if (a->symbol != b->symbol) return (unsigned)a->symbol < (unsigned)b->symbol;
    return a->length != b->length ? a->length < b->length : memcmp(a->bytes, b->bytes, a->length) < 0;
}

static layout_slot *choose_slots(inference *in, table_class *tables) {
    size_t count = 0;
    for (const class_field *field = tables->fields; field != NULL; field = field->next) count += field->spelt;
    if (count > MOST_SLOTS) infer_refuse(in, "one kind of table has over 250 named fields");
    layout_slot *slots = infer_alloc(in, in->arena, count, sizeof *slots);
    for (const class_field *field = tables->fields; field != NULL; field = field->next)
        if (field->spelt && (field->type.kinds | tables->computed.kinds) != 0)
            slots[tables->slot_count++] = (layout_slot){field->name, rt_text((unsigned)field->name->number),
                                                        stored(field->type, tables->computed)};
    qsort(slots, (size_t)tables->slot_count, sizeof *slots, by_bytes);
    return slots;
}

static table_layout layout_of(inference *in, table_class *tables, size_t named_texts) {
    layout_slot *slots = choose_slots(in, tables);
    uint8_t *slot_of = infer_alloc(in, in->arena, named_texts, 1);
    uint8_t *saved_order = infer_alloc(in, in->arena, (size_t)tables->slot_count, 1);
    uint8_t *checked_slots = infer_alloc(in, in->arena, (size_t)tables->slot_count, 1);
    table_layout layout = {.slot_count = (unsigned)tables->slot_count,
                           .capacity = tables->grows ? FIRST_CAPACITY : 0,
                           .slots = slots,
                           .saved_order = saved_order,
                           .slot_of = slot_of,
                           .items = stored(tables->items, (type){0}),
                           .others = stored(tables->computed, (type){0}),
                           .key_kinds = tables->keys.kinds,
                           .checked_slots = checked_slots,
                           .has_mutable = tables->has_mutable,
                           .needs_copy = tables->needs_copy,
                           .may_be_deep = class_may_be_deep(tables)};
    for (int slot = 0, place = 0; slot < tables->slot_count; place = ++slot) {
        slot_of[slots[slot].name->number] = (uint8_t)(slot + 1);
        if (slots[slot].type.checked) checked_slots[layout.checked_count++] = (uint8_t)slot;
        for (; place > 0 && saved_before(slots[slot].name, slots[saved_order[place - 1]].name); place--)
            saved_order[place] = saved_order[place - 1];
        saved_order[place] = (uint8_t)slot;
    }
    for (class_field *field = tables->fields; field != NULL; field = field->next)
        if (field->spelt) field->slot = slot_of[field->name->number] - 1;
    layout.checks_hash =
        layout.items.checked || layout.others.checked || layout.key_kinds & (KIND_TABLE | KIND_FUNCTION);
    layout.is_leaf = !layout.checks_hash && layout.checked_count == 0;
    return layout;
}

table_layouts layouts_build(inference *in, size_t named_texts) {
    int count = 1;
    for (table_class *tables = in->classes; tables != NULL; tables = tables->next)
        if (tables->merged_into == NULL) tables->layout = count++;
    if (count > MOST_LAYOUTS) infer_refuse(in, "it has too many kinds of table");
    find_heights(in);
    table_layout *all = infer_alloc(in, in->arena, (size_t)count, sizeof *all);
    all[0].slot_of = infer_alloc(in, in->arena, named_texts, 1);
    for (table_class *tables = in->classes; tables != NULL; tables = tables->next)
        if (tables->merged_into == NULL) all[tables->layout] = layout_of(in, tables, named_texts);
    return (table_layouts){all, (size_t)count, named_texts};
}
