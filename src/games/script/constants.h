/* Only the state may change during play. So once the top level has run, every table that a script can still reach is
 * guarded against writes, and the top-level locals that a function might assign are watched. */
#ifndef EK_SCRIPT_CONSTANTS_H
#define EK_SCRIPT_CONSTANTS_H

#include "games/script/vm.h"

/* Freezes all that can be reached from the value at `index`, which includes the table at `globals`. Tables are numbered
 * in an order that follows from the script and its rules alone, so a state can refer to one by number. */
void script_freeze(lua_State *lua, int index, int globals);

/* The error for a write to a frozen table, which has the table at index 1 and the key at 2. */
int script_refuse_change(lua_State *lua);

/* Raises if a top-level local has changed. */
void script_check_locals(lua_State *lua);

/* True only where script_check_locals would do nothing. It never raises. */
bool script_locals_pass(const script_vm *vm);

/* Puts them back, as a turn that was cut short requires. It never raises, so it needs no run. */
void script_restore_locals(script_vm *vm);

#endif
