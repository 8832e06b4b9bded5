/* Values in generated code. A type decides how its values are held: a plain integer, a plain float, a word, or a word
 * beside a float. Each Lua register is one C variable for each of those that it needs, and a type of one value needs
 * none. */
#ifndef EK_SCRIPT_COMPILE_OPERANDS_H
#define EK_SCRIPT_COMPILE_OPERANDS_H

#include "games/script/compile/translate/frame.h"

typedef enum { AS_INTEGER, AS_REAL, AS_WORD, AS_MIXED, AS_CELL } representation;

typedef struct {
    type type;
    const char *code; /* without effects, and cheap to repeat */
    int origin;       /* the register that it was read from, plus 1 */
    bool unique;      /* a table that nothing else refers to */
} operand;

representation representation_of(type value);
const char *c_type(representation held);
const char *variable_name(const frame *f, representation held, int r);
bool needs_variable(type value);

operand nil_operand(void);
operand integer_operand(const frame *f, int64_t integer);
operand real_operand(const frame *f, double real);
operand constant_operand(const frame *f, frozen_value *value);
operand bytecode_operand(const frame *f, int constant);

/* These evaluate the expression once, here. It is held as the type says, or is a word. */
operand temporary(const frame *f, type value, const char *expression);
operand from_word(const frame *f, type value, const char *word);

/* `held` may be for a wider type, or for a narrower one that the value is known to have. */
const char *held_as(const frame *f, operand value, representation held);
static inline const char *as_word(const frame *f, operand value) { return held_as(f, value, AS_WORD); }
operand narrowed(const frame *f, operand value, unsigned kinds);

/* A C condition. */
const char *has_kinds(const frame *f, operand value, unsigned kinds);

/* Narrows the value, or hands back. False if that is certain, which ends the path. */
bool expect(frame *f, operand *value, unsigned kinds);
bool expect_whole(frame *f, operand *value);           /* 2.0 becomes 2 */
bool expect_real(frame *f, operand *value);            /* 2 becomes 2.0 */
const char *table_code(const frame *f, operand table); /* an rt_table * */

operand read_register(frame *f, int r);
operand peek_register(frame *f, int r); /* for a table that is only indexed */
void write_register(frame *f, int r, operand value);
void narrow_register(frame *f, int r, operand value, unsigned kinds); /* `value` is what it holds */
void box_register(frame *f, int r);

/* Passes the registers on to the instruction at `target`; the second also goes there, which ends the path. */
void flow_into(frame *f, int target);
void jump_to(frame *f, int target);

#endif
