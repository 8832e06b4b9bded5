/* The paths of tables that generated code leaves to the host. None looks at a table's epoch. */
#ifndef EK_SCRIPT_COMPILE_TABLES_H
#define EK_SCRIPT_COMPILE_TABLES_H

#include "games/script/compile/runtime/machine.h"

static inline rt_table *table_new(machine *m, int layout, size_t capacity) {
    return rt_new_table(&m->core, (unsigned)layout, m->layouts[layout].slot_count, (unsigned)capacity);
}

rt_word table_get(rt_machine *core, const rt_table *table, rt_word key);
void table_set(rt_machine *core, rt_table *table, rt_word key, rt_word value);
void table_set_item(rt_machine *core, rt_table *table, rt_integer key, rt_word value);

/* Makes room for the items up to `last`. */
void table_reserve(machine *m, rt_table *table, size_t last);

/* Spreads the hash until no two texts in it collide, within reason. */
void table_spread(machine *m, rt_table *table);

bool table_has_names(const machine *m, const rt_table *table);

/* Hands back unless the keys are exactly 1 to n, with n at least `least`. Gives n. */
static inline size_t table_require_list(machine *m, const rt_table *table, size_t least) {
    bool may_have_names = table->hash != NULL || m->layouts[table->layout].slot_count > 0;
    machine_require(m, table->size >= least && table->holes == 0 && table->items[0] == RT_NIL &&
                           !(may_have_names && table_has_names(m, table)));
    return table->size;
}

void tables_fill_host(rt_host *host);

#endif
