/* The commonest library functions of strings and numbers, for their usual arguments. The rest are borrowed from Lua. */
#ifndef EK_SCRIPT_COMPILE_SCALARS_H
#define EK_SCRIPT_COMPILE_SCALARS_H

#include "games/script/compile/runtime/machine.h"

/* As borrowed_call, on which it falls back. `cost` is at least what Lua would charge. */
rt_pack scalars_call(machine *m, builtin function, rt_pack arguments, size_t *cost);

#endif
