/* Reading a name that was never set is legal, and gives nil. The fault comes later, and perhaps on another line. So
 * after a fault that speaks of nil, this looks for the name that was misspelt, or that the sandbox leaves out. */
#ifndef EK_SCRIPT_UNSET_NAMES_H
#define EK_SCRIPT_UNSET_NAMES_H

#include "games/script/load/program.h"
#include "games/script/sandbox/vm.h"

/* Adds what it finds to `error`, or gives false. `culprit` is the name in Lua's message, or "". It starts a run. */
bool script_find_unset_name(script_vm *vm, const script_game *script, const char *culprit, ek_error *error);

#endif
