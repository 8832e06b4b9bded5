/* The rarer library functions of scalars, such as utf8.char, are not written twice: an interpreter lends its own. */
#ifndef EK_SCRIPT_COMPILE_BORROWED_H
#define EK_SCRIPT_COMPILE_BORROWED_H

#include "games/script/compile/runtime/machine.h"

/* The results are in the heap. `cost` is what Lua charged, which the caller must pay. */
rt_pack borrowed_call(machine *m, builtin function, rt_pack arguments, size_t *cost);

/* Gives the interpreter back, if there is one. */
void borrowed_end(machine *m);

#endif
