/* Lua's basic functions, its mathematics, and the functions of scalars that are borrowed from the interpreter. */
#ifndef EK_SCRIPT_COMPILE_BASICS_H
#define EK_SCRIPT_COMPILE_BASICS_H

#include "games/script/compile/translate/library/call.h"

value_list call_basic(frame *f, const library_call *call);
value_list call_math(frame *f, const library_call *call);
value_list call_borrowed(frame *f, const library_call *call);

/* The key and the value of an rt_entry expression for this table. */
value_list entry_of(const frame *f, operand table, const char *expression);

#endif
