/* A table's entries in the order of `pairs`: integers ascending, then texts by their bytes, then false and true. */
#ifndef EK_SCRIPT_COMPILE_PAIRS_H
#define EK_SCRIPT_COMPILE_PAIRS_H

#include "games/script/compile/runtime/machine.h"

typedef struct {
    rt_pair *pairs; /* the newest block of the heap */
    size_t count;
} pair_list;

/* This lies just before each constant table. */
typedef struct {
    pair_list pairs;
    rt_word number; /* in a saved state */
} constant_header;

static inline bool is_constant(const rt_table *table) { return table->mark == RT_MARK_CONSTANT; }
static inline constant_header *constant_of(const rt_table *table) { return (constant_header *)table - 1; }

/* Hands back where a key has no order. */
pair_list pairs_of(machine *m, const rt_table *table);

/* What Lua charges for putting these keys in order, or more. */
void pairs_charge(machine *m, const rt_table *table, size_t count);

void pairs_fill_host(rt_host *host);

#endif
