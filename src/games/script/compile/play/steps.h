/* A machine's part of game.h. Each function needs an escape to be set, and jumps there rather than fail. */
#ifndef EK_SCRIPT_COMPILE_STEPS_H
#define EK_SCRIPT_COMPILE_STEPS_H

#include "games/script/compile/runtime/machine.h"

/* NULL without memory. */
machine *steps_new_machine(const machine_image *image, const ek_budget *budget);

/* Drops the game in hand. */
void steps_clear(machine *m);

void steps_begin(machine *m, ek_oracle *oracle);
bool steps_turn(machine *m, ek_oracle *oracle, ek_ending *ending); /* true if the game has ended */

/* Whether it is time to save the state and start afresh from that: to drop the garbage and the answers, or because the
 * state might have passed its limit. `live` is the size of the heap after the last time. */
bool steps_need_checkpoint(const machine *m, size_t live);

#endif
