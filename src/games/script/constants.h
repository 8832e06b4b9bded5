/* Only the state may change during play. So once the top level has run, every table that a script can still reach is
 * guarded against writes, and the top-level locals that a function might assign are watched. */
#ifndef EK_SCRIPT_CONSTANTS_H
#define EK_SCRIPT_CONSTANTS_H

#include "games/script/vm.h"

/* Freezes all that can be reached from the value at `index`. Tables are numbered in an order that follows from the
 * script and its rules alone, so a state can refer to one by number. */
void ek_freeze(lua_State *lua, int index);

/* The error for a write to a frozen table, which has the table at index 1 and the key at 2. */
int ek_refuse_change(lua_State *lua);

/* Raises if a top-level local has changed. */
void ek_check_locals(lua_State *lua);

/* Puts them back, as a turn that was cut short requires. It never raises, so it needs no run. */
void ek_restore_locals(ek_vm *vm);

#endif
