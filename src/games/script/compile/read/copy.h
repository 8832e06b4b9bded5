/* Copies a frozen top level out of an interpreter. */
#ifndef EK_SCRIPT_COMPILE_COPY_H
#define EK_SCRIPT_COMPILE_COPY_H

#include "games/script/compile/read/frozen.h"
#include "games/script/sandbox/vm.h"

/* Gives NULL, or why the script cannot be compiled. After a failure of the interpreter's own, such as a cancellation,
 * `error` is filled too. The world lives in `arena`, and borrows nothing. */
const char *compile_copy_world(script_vm *vm, size_t strategy_count, ek_arena *arena, frozen_world *world,
                               ek_error *error);

#endif
