/* A machine's part of game.h. Each function needs an escape to be set, and jumps there rather than fail. */
#ifndef EK_SCRIPT_COMPILE_STEPS_H
#define EK_SCRIPT_COMPILE_STEPS_H

#include "games/script/compile/runtime/machine.h"
#include "games/script/sandbox/limits.h"

enum { KEPT_TEXT_BYTES = 1 << 20 };

/* NULL without memory. */
machine *steps_new_machine(const machine_image *image, const ek_budget *budget);

/* Drops the game in hand. */
void steps_clear(machine *m);

void steps_begin(machine *m, ek_oracle *oracle);
bool steps_turn(machine *m, ek_oracle *oracle, ek_ending *ending); /* true if the game has ended */

/* Whether it is time to save the state and start afresh from that: to drop the garbage and the answers, or because the
 * state might have passed its limit. `live` is the size of the heap after the last time. */
static inline bool steps_need_checkpoint(const machine *m, size_t live) {
    enum { GARBAGE = MACHINE_FIRST_CHUNK * 3 / 4, KEPT_ANSWERS = 1 << 14, SAVED_SCALAR = 11 };
    /* A word of the heap is saved as no more than a key and a value. */
    size_t used = machine_heap_used(m), most_saved = used / sizeof(rt_word) * 2 * (SAVED_SCALAR + m->longest_text);
    return used > GARBAGE + 2 * live || most_saved > SCRIPT_MAX_STATE || m->answer_count > KEPT_ANSWERS ||
           m->texts.arena.size > 2 * KEPT_TEXT_BYTES;
}

#endif
