/* From classes to the layouts of tables, which the generated code and the runtime both follow. */
#ifndef EK_SCRIPT_COMPILE_LAYOUTS_H
#define EK_SCRIPT_COMPILE_LAYOUTS_H

#include "games/script/compile/infer/types.h"
#include "games/script/compile/runtime/values.h"

/* What generated code takes for granted of a place in a table, so a loaded state is held to it. */
typedef struct {
    unsigned kinds;
    int layout;   /* of a table there */
    bool checked; /* the check of a state has to look at it */
} stored_type;

typedef struct {
    const frozen_text *name;
    rt_word key;
    stored_type type;
} layout_slot;

typedef struct {
    unsigned slot_count, capacity; /* the second is for items in a new table */
    const layout_slot *slots;      /* in the order of `pairs` */
    const uint8_t *saved_order;    /* of the slots, in a saved state */
    const uint8_t *slot_of;        /* for each named text, its slot plus 1, or 0 */
    stored_type items, others;
    unsigned key_kinds;
    const uint8_t *checked_slots;
    unsigned checked_count;
    bool checks_hash, is_leaf; /* the second where nothing within it needs a check */
    bool has_mutable;
    bool needs_copy;  /* a strategy could tell such a list of options from a copy of it */
    bool may_be_deep; /* deeper than a state may be */
} table_layout;

typedef struct {
    const table_layout *all; /* the first is for constants that have no class */
    size_t count, named_texts;
} table_layouts;

/* One pass of inference over all that the state can reach. */
void layouts_follow_state(inference *in, table_class *state);

/* Once inference has ended. Only the first `named_texts` can have slots. */
table_layouts layouts_build(inference *in, size_t named_texts);

bool class_may_be_deep(table_class *tables);

#endif
