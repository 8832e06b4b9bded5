/* Most turns change a few small numbers and nothing else. So the encoder notes a state's shape: where its tables, keys
 * and gaps lie in memory, and which byte of the snapshot each simple value became. While the shape holds, the state is
 * known to be valid, and going between it and its bytes is a matter of copying those values.
 *
 * A simple value is one that its tag alone encodes. A state that is large, or holds text other than symbols, has no
 * shape: a string can be freed and another made at its address. Nothing here raises. */
#ifndef EK_SCRIPT_SHAPE_H
#define EK_SCRIPT_SHAPE_H

#include "engine/rules.h"
#include "games/script/sandbox/layout.h"
#include "games/script/sandbox/vm.h"

typedef struct {
    const script_raw_slot *holder; /* in a table that is noted earlier; NULL for the state itself */
    const script_raw_table *table;
    const script_raw_slot *array;
    const script_raw_node *nodes;
    size_t array_size, node_count;
} script_shape_table;

/* A key, or a value that is not simple. */
typedef struct {
    const uint8_t *type_at;
    const script_raw_value *value_at;
    lua_Integer bits;
    uint8_t type;
} script_shape_fixture;

typedef struct {
    script_raw_slot *slot;
    size_t place; /* in the snapshot */
} script_shape_value;

typedef struct {
    bool known; /* it is the snapshot's; clear this when the state is replaced, or an encoding fails */
    size_t table_count, fixture_count, gap_count, value_count;
    script_shape_table tables[32];
    script_shape_fixture fixtures[128];
    const script_raw_slot *gaps[256];
    script_shape_value values[256];
} script_shape;

static inline void script_shape_start(script_shape *shape) {
    shape->known = true;
    shape->table_count = shape->fixture_count = shape->gap_count = shape->value_count = 0;
}

/* Notes the table with its keys and gaps. */
void script_shape_add_table(script_shape *shape, const script_raw_slot *holder, const script_raw_table *table);

void script_shape_add_fixed(script_shape *shape, const script_raw_slot *slot);

static inline void script_shape_add_simple(script_shape *shape, script_raw_slot *slot, size_t place) {
    shape->known &= shape->value_count < EK_COUNT(shape->values);
    if (shape->known) shape->values[shape->value_count++] = (script_shape_value){slot, place};
}

/* A short cut to script_state_encode after a turn. False, with the snapshot as it was, unless the shape holds. */
bool script_shape_encode(script_vm *vm);

/* A short cut to script_state_decode, where the bytes differ from the live state in small integers and booleans alone.
 * After false, the state and the snapshot may have changed, but alike. */
bool script_shape_decode(script_vm *vm, const uint8_t *bytes, size_t size);

#endif
