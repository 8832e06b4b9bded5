/* The script's own functions in C: calls of them, their closures and their upvalues. */
#ifndef EK_SCRIPT_COMPILE_ROUTINES_H
#define EK_SCRIPT_COMPILE_ROUTINES_H

#include "games/script/compile/translate/value_lists.h"

/* Whether the function takes this parameter in C. */
bool passes_parameter(const routine *callee, int parameter);

/* Once inference has ended. Only such functions count their depth, each by the size of its frame. */
void find_recursion(translator *t);
static inline int routine_weight(const routine *function) { return 1 + function->source->code->register_count / 8; }

value_list call_routine(frame *f, routine *callee, operand closure, value_list arguments);

/* Notes that the host may call any of these functions with such arguments, and gives the type of their first result. */
type call_from_host(frame *f, type functions, const type *arguments, int count, bool guarded);

void make_closure(frame *f, int r, const frozen_function *child);
operand read_upvalue(const frame *f, int upvalue);
void write_upvalue(frame *f, int upvalue, operand value);

#endif
