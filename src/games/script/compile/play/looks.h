/* Calls that may only look at the state: views, and the script's own strategies. Lua compares the whole state before
 * and after. Here a table is copied at its first write, which seldom comes, and only the copies are compared. So a
 * strategy may still try a move and take it back. */
#ifndef EK_SCRIPT_COMPILE_LOOKS_H
#define EK_SCRIPT_COMPILE_LOOKS_H

#include "games/script/compile/runtime/machine.h"

/* Hands back if any table that was written to has changed. */
void looks_lock_again(machine *m);

static inline rt_word look_by_calling(machine *m, machine_caller caller, rt_word function, const rt_word *arguments,
                                      int count) {
    short dirty = m->core.dirty; /* the state will be as it was, whatever is written */
    long headroom = m->core.headroom;
    m->caller = caller;
    m->core.epoch = EPOCH_OF_LOOK;
    rt_word result = machine_call(m, function, arguments, count);
    if (RT_RARELY(m->unlocked != NULL)) looks_lock_again(m);
    m->core.epoch = EPOCH_OF_TURN;
    m->core.dirty = dirty;
    m->core.headroom = headroom;
    m->caller = IN_TURN;
    return result;
}

/* What the side can see. */
rt_word look_at_view(machine *m, size_t side);

void looks_fill_host(rt_host *host);

#endif
