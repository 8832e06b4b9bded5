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

/* True if the set has grown. */
static inline bool set_add_all(register_set *into, register_set from) {
    uint64_t added = 0;
    for (int i = 0; i < 4; i++) {
        added |= from.bits[i] & ~into->bits[i];
        into->bits[i] |= from.bits[i];
    }
    return added != 0;
}

static inline register_set set_without(register_set set, register_set removed) {
    for (int i = 0; i < 4; i++) set.bits[i] &= ~removed.bits[i];
    return set;
}

static inline bool sets_meet(register_set a, register_set b) {
    return (a.bits[0] & b.bits[0]) | (a.bits[1] & b.bits[1]) | (a.bits[2] & b.bits[2]) | (a.bits[3] & b.bits[3]);
}

typedef struct {
    bool *is_target;
    register_set *live, *boxed; /* before each instruction; a boxed register's value is in a cell */
    register_set shared;        /* those that are boxed once captured */
} flow;

flow flow_of(inference *in, const bytecode_function *code);

/* Where the instruction may jump, or -1. A test is taken with the jump after it, and so is a generic loop's call. */
int flow_jump_target(const bytecode_function *code, int pc);

/* Where it goes on if it does not jump, or -1. */
int flow_next_in_line(const bytecode_function *code, int pc);

/* The registers that it reads, and those that it may write. */
void flow_effects(const bytecode_function *code, int pc, register_set *reads, register_set *writes);

#endif
