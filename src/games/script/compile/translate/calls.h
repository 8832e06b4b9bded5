/* Calls of any value, and the loops. Inference knows which functions a value can be, so a call is a direct one, or a
 * choice among direct ones. */
#ifndef EK_SCRIPT_COMPILE_CALLS_H
#define EK_SCRIPT_COMPILE_CALLS_H

#include "games/script/compile/translate/library/call.h"

/* `wanted` is a number of results, or ALL_RESULTS. */
value_list call_value(frame *f, operand callee, value_list arguments, int wanted);

/* These translate the current instruction. */
void start_numeric_loop(frame *f);
void step_numeric_loop(frame *f);
void step_generic_loop(frame *f);

#endif
