/* A compiled value as a player sees it, node for node as the interpreter would give it. */
#ifndef EK_SCRIPT_COMPILE_FLATTEN_H
#define EK_SCRIPT_COMPILE_FLATTEN_H

#include "games/script/compile/runtime/machine.h"

/* Hands back what is too large or too deep. */
void flatten_word(machine *m, rt_word value, ek_flat *out);

/* The same without a way to fail: false, with nothing added, for a table or where `out` has to grow. */
bool flatten_scalar(machine *m, rt_word value, ek_flat *out);

#endif
