/* What follows from one function's bytecode alone: where jumps land, which registers are live, and which hold a
 * variable that closures share. A captured variable that never changes afterwards is copied instead. */
#ifndef EK_SCRIPT_COMPILE_FLOW_H
#define EK_SCRIPT_COMPILE_FLOW_H

#include "games/script/compile/infer/types.h"

typedef struct {
    uint64_t bits[4];
} register_set;

static inline bool set_has(const register_set *set, int member) { return set->bits[member >> 6] >> (member & 63) & 1; }
static inline void set_add(register_set *set, int member) { set->bits[member >> 6] |= UINT64_C(1) << (member & 63); }

typedef struct {
    bool *is_target;
    register_set *live, *boxed; /* before each instruction; a boxed register's value is in a cell */
    register_set shared;        /* those that are boxed once captured */
} flow;

flow flow_of(inference *in, const bytecode_function *code);

/* Where the instruction may jump, or -1. A test is taken with the jump after it, and so is a generic loop's call. */
int flow_jump_target(const bytecode_function *code, int pc);

/* The registers that it reads, and those that it may write. */
void flow_effects(const bytecode_function *code, int pc, register_set *reads, register_set *writes);

#endif
