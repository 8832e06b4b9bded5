/* Lua's operators on numbers and strings. */
#ifndef EK_SCRIPT_COMPILE_ARITHMETIC_H
#define EK_SCRIPT_COMPILE_ARITHMETIC_H

#include "games/script/compile/translate/operands.h"

/* `op` is from OP_ADD to OP_SHR. */
operand arithmetic(frame *f, bytecode_op op, operand a, operand b);
operand negated(frame *f, operand a);

/* An integer where `is_integer` holds, else a float. Either expression is NULL if its case cannot arise. */
operand number_by_case(const frame *f, const char *is_integer, const char *integer, const char *real);

/* C conditions. */
const char *is_less(frame *f, operand a, operand b, bool or_equal);
const char *is_equal(const frame *f, operand a, operand b);

#endif
