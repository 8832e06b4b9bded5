/* Lua 5.4's bytecode, as lua_dump writes it. Reading that spares us a parser, and gives Lua's own instruction counts.
 */
#ifndef EK_SCRIPT_BYTECODE_H
#define EK_SCRIPT_BYTECODE_H

#include <stdint.h>

#include "base/arena.h"

/* clang-format off */
typedef enum {
    OP_MOVE, OP_LOADI, OP_LOADF, OP_LOADK, OP_LOADKX, OP_LOADFALSE, OP_LFALSESKIP, OP_LOADTRUE, OP_LOADNIL,
    OP_GETUPVAL, OP_SETUPVAL, OP_GETTABUP, OP_GETTABLE, OP_GETI, OP_GETFIELD,
    OP_SETTABUP, OP_SETTABLE, OP_SETI, OP_SETFIELD, OP_NEWTABLE, OP_SELF,
    OP_ADDI, OP_ADDK, OP_SUBK, OP_MULK, OP_MODK, OP_POWK, OP_DIVK, OP_IDIVK, OP_BANDK, OP_BORK, OP_BXORK,
    OP_SHRI, OP_SHLI, OP_ADD, OP_SUB, OP_MUL, OP_MOD, OP_POW, OP_DIV, OP_IDIV, OP_BAND, OP_BOR, OP_BXOR, OP_SHL, OP_SHR,
    OP_MMBIN, OP_MMBINI, OP_MMBINK, OP_UNM, OP_BNOT, OP_NOT, OP_LEN, OP_CONCAT, OP_CLOSE, OP_TBC, OP_JMP,
    OP_EQ, OP_LT, OP_LE, OP_EQK, OP_EQI, OP_LTI, OP_LEI, OP_GTI, OP_GEI, OP_TEST, OP_TESTSET,
    OP_CALL, OP_TAILCALL, OP_RETURN, OP_RETURN0, OP_RETURN1, OP_FORLOOP, OP_FORPREP,
    OP_TFORPREP, OP_TFORCALL, OP_TFORLOOP, OP_SETLIST, OP_CLOSURE, OP_VARARG, OP_VARARGPREP, OP_EXTRAARG
} bytecode_op;
/* clang-format on */

/* An instruction under every reading; its operation says which apply. */
typedef struct {
    bytecode_op op;
    int a, b, c, bx, ax;
    int signed_b, signed_c, signed_bx, jump;
    bool k;
    int line;
} bytecode_instruction;

typedef struct {
    enum { BYTECODE_NIL, BYTECODE_FALSE, BYTECODE_TRUE, BYTECODE_INTEGER, BYTECODE_REAL, BYTECODE_TEXT } kind;
    int64_t integer;
    double real;
    const char *text; /* with a NUL after it */
    size_t length;
} bytecode_constant;

typedef struct {
    bool in_register; /* of the enclosing function; else one of that function's upvalues */
    int index;
    const char *name; /* "" in a stripped dump */
} bytecode_upvalue;

typedef struct bytecode_function {
    int line, parameter_count, register_count;
    bool has_varargs;
    int instruction_count, constant_count, upvalue_count, child_count;
    bytecode_instruction *instructions;
    bytecode_constant *constants;
    bytecode_upvalue *upvalues;
    struct bytecode_function *children;
} bytecode_function;

/* The function and those within it, in `arena`. The dump must be this process's own, since operands are not checked.
 * NULL if its format is not Lua 5.4's, or the arena has failed. */
const bytecode_function *bytecode_read(const uint8_t *dump, size_t size, ek_arena *arena);

#endif
