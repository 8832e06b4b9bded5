/* A compiled state from the interpreter's own bytes. */
#ifndef EK_SCRIPT_COMPILE_LOAD_H
#define EK_SCRIPT_COMPILE_LOAD_H

#include "games/script/compile/runtime/machine.h"

/* Into an empty heap. Safe on any bytes: it hands back those that are malformed, or do not have the inferred types. */
void load_state(machine *m, const uint8_t *bytes, size_t size);

#endif
