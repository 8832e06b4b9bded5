/* A compiled state from the interpreter's own bytes. */
#ifndef EK_SCRIPT_COMPILE_LOAD_H
#define EK_SCRIPT_COMPILE_LOAD_H

#include "games/script/compile/runtime/machine.h"

/* Into an empty heap. Safe on any bytes: it hands back those that are malformed, or do not have the inferred types. */
void load_state(machine *m, const uint8_t *bytes, size_t size);

/* The heap as a load left it. Exploring and searching load one state again and again, and copying beats decoding. */
typedef struct {
    ek_bytes heap; /* empty if there is none */
    rt_word state;
    unsigned long texts_forgotten;
} heap_copy;

/* Just after a load. A large state is not kept. */
void load_keep_copy(const machine *m, heap_copy *copy);

/* Into the same machine's empty heap. False if the copy is no use. */
bool load_from_copy(machine *m, const heap_copy *copy);

#endif
