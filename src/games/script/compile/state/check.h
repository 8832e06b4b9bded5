/* The checks that Lua makes of a state and of a view, by a walk of just the places whose types leave room for a fault.
 * Whatever fails is handed back. */
#ifndef EK_SCRIPT_COMPILE_CHECK_H
#define EK_SCRIPT_COMPILE_CHECK_H

#include "games/script/compile/runtime/machine.h"

/* It also turns whole floats into integers. */
void check_state(machine *m);

/* The entries that Lua would find within a value, or more. */
size_t count_entries(machine *m, rt_word value);

void check_view(machine *m, rt_word view);

#endif
