/* A compiled state as the interpreter's own bytes (state/codec.h), so either can load what the other saved. */
#ifndef EK_SCRIPT_COMPILE_SAVE_H
#define EK_SCRIPT_COMPILE_SAVE_H

#include "games/script/compile/runtime/machine.h"

/* Appends a state that has been checked. It hands back for want of memory, or if the state is too large. */
void save_state(machine *m, ek_bytes *out);

#endif
