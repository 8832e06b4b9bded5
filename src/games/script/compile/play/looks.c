#include "games/script/compile/play/looks.h"

#include "games/script/compile/runtime/pairs.h"
#include "games/script/compile/runtime/tables.h"
#include "games/script/compile/state/check.h"

typedef struct unlocked {
    struct unlocked *next;
    rt_table *table;
    unsigned char epoch;
    size_t count;
    rt_entry entries[];
} unlocked;

static void unlock(rt_machine *core, rt_table *table) {
    machine *m = machine_of(core);
    machine_require(m, table->epoch > 0);
    pair_list list = pairs_of(m, table);
    unlocked *copy = machine_allocate(m, sizeof *copy + list.count * sizeof(rt_entry));
    *copy = (unlocked){m->unlocked, table, table->epoch, list.count};
    for (size_t i = 0; i < list.count; i++) copy->entries[i] = (rt_entry){list.pairs[i].key, *list.pairs[i].cell};
    m->unlocked = copy;
    table->epoch = EPOCH_OF_LOOK;
}

static bool identical(rt_word a, rt_word b) {
    return a == b || (rt_has_tag(a, RT_REAL) && rt_has_tag(b, RT_REAL) &&
                      rt_bits_of_real(rt_real_of(a)) == rt_bits_of_real(rt_real_of(b)));
}

void looks_lock_again(machine *m) {
    for (; m->unlocked != NULL; m->unlocked = m->unlocked->next) {
        const unlocked *copy = m->unlocked;
        pair_list list = pairs_of(m, copy->table);
        machine_require(m, list.count == copy->count);
        for (size_t i = 0; i < list.count; i++)
            machine_require(m, list.pairs[i].key == copy->entries[i].key &&
                                   identical(*list.pairs[i].cell, copy->entries[i].value));
        machine_release(m, list.pairs);
        copy->table->epoch = copy->epoch;
    }
}

/* A view has an allowance of instructions to itself. */
rt_word look_at_view(machine *m, size_t side) {
    const machine_image *image = m->image;
    if (m->state == RT_NIL)
        return rt_tagged(table_new(m, image->view != RT_NIL ? image->blank_view_layout : image->state_layout, 0),
                         RT_TABLE);
    if (image->view == RT_NIL) return m->state;
    long fuel = m->core.fuel;
    machine_start_count(m);
    machine_charge(m, machine_heap_used(m) / sizeof(rt_word));
    rt_word view = look_by_calling(m, IN_VIEW, image->view, (rt_word[]){m->state, image->sides[side]}, 2);
    machine_charge(m, 0);
    machine_note_work(m, machine_spent(m));
    m->core.fuel = fuel;
    check_view(m, view);
    return view;
}

void looks_fill_host(rt_host *host) { host->unlock = unlock; }
