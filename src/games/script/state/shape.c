#include "games/script/state/shape.h"

#include <string.h>

#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/layout.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/codec.h"

static void add_fixture(script_shape *shape, const uint8_t *type, const script_raw_value *value) {
    shape->known &= shape->fixture_count < EK_COUNT(shape->fixtures);
    if (shape->known)
        shape->fixtures[shape->fixture_count++] = (script_shape_fixture){type, value, value->integer, *type};
}

static void add_gap(script_shape *shape, const script_raw_slot *slot) {
    shape->known &= shape->gap_count < EK_COUNT(shape->gaps);
    if (shape->known) shape->gaps[shape->gap_count++] = slot;
}

void script_shape_add_fixed(script_shape *shape, const script_raw_slot *slot) {
    add_fixture(shape, &slot->type, &slot->as);
}

void script_shape_add_table(script_shape *shape, const script_raw_slot *holder, const script_raw_table *table) {
    size_t array_size = script_raw_array_size(table), node_count = script_raw_node_count(table);
    shape->known &= shape->table_count < EK_COUNT(shape->tables) && array_size <= EK_COUNT(shape->values);
    if (!shape->known) return;
    shape->tables[shape->table_count++] =
        (script_shape_table){holder, table, table->array, table->nodes, array_size, node_count};
    for (size_t i = 0; i < array_size; i++)
        if (script_raw_is_empty(&table->array[i])) add_gap(shape, &table->array[i]);
    for (size_t i = 0; i < node_count && shape->known; i++) {
        const script_raw_node *node = &table->nodes[i];
        if (script_raw_is_empty(&node->value))
            add_gap(shape, &node->value);
        else
            add_fixture(shape, &node->key.type, &node->key.as);
    }
}

/* A noted table may have been freed since. So each is read only once its holder, in a table that has already passed,
 * is seen to lead to it; and the slots are read only when all tables have passed. */
static bool tables_stand(const script_shape *shape) {
    for (const script_shape_table *noted = shape->tables, *end = noted + shape->table_count; noted < end; noted++) {
        const script_raw_table *table = noted->table;
        const script_raw_slot *holder = noted->holder;
        if (holder != NULL && (holder->type != SCRIPT_IS_TABLE || holder->as.table != table)) return false;
        if (table->array != noted->array || script_raw_array_size(table) != noted->array_size) return false;
        if (table->nodes != noted->nodes || script_raw_node_count(table) != noted->node_count) return false;
    }
    return true;
}

static bool slots_stand(const script_shape *shape) {
    for (const script_shape_fixture *fixed = shape->fixtures, *end = fixed + shape->fixture_count; fixed < end; fixed++)
        if (*fixed->type_at != fixed->type || fixed->value_at->integer != fixed->bits) return false;
    for (size_t i = 0; i < shape->gap_count; i++)
        if (!script_raw_is_empty(shape->gaps[i])) return false;
    return true;
}

bool script_shape_encode(script_vm *vm) {
    script_codec *codec = vm->codec;
    const script_shape *shape = &codec->shape;
    const script_buffer *next = &codec->snapshots[!codec->current];
    if (!shape->known || next->capacity < codec->snapshot.size || !tables_stand(shape) || !slots_stand(shape))
        return false;
    uint8_t *bytes = memcpy(next->data, codec->snapshot.bytes, codec->snapshot.size);
    for (const script_shape_value *value = shape->values, *end = value + shape->value_count; value < end; value++) {
        int tag = script_simple_tag(codec, value->slot);
        if (tag == SCRIPT_NOT_SIMPLE) return false;
        bytes[value->place] = (uint8_t)tag;
    }
    codec->current = !codec->current;
    codec->snapshot.bytes = bytes;
    codec->snapshot.live = true;
    return true;
}

bool script_shape_decode(script_vm *vm, const uint8_t *bytes, size_t size) {
    script_codec *codec = vm->codec;
    const script_shape *shape = &codec->shape;
    if (!shape->known || !codec->snapshot.live || !codec->snapshot.ordered || codec->snapshot.size != size)
        return false;
    uint8_t *held = codec->snapshots[codec->current].data;
    for (const script_shape_value *value = shape->values, *end = value + shape->value_count; value < end; value++) {
        uint8_t tag = bytes[value->place];
        if (tag < SCRIPT_TAG_FIRST_SYMBOL)
            script_raw_set_integer(value->slot, tag + SCRIPT_LOWEST_SMALL);
        else if (tag == SCRIPT_TAG_FALSE || tag == SCRIPT_TAG_TRUE)
            script_raw_set_boolean(value->slot, tag == SCRIPT_TAG_TRUE);
        else
            continue;
        held[value->place] = tag;
    }
    return memcmp(held, bytes, size) == 0;
}
