/* The translation of one function. Inference and the writing of C are the same walk over the bytecode: it is repeated
 * without output until no type grows, and then once with. So the code cannot disagree with the types.
 *
 * Nothing of the script's text reaches the output: its strings and names go by number. */
#ifndef EK_SCRIPT_COMPILE_FRAME_H
#define EK_SCRIPT_COMPILE_FRAME_H

#include "base/bytes.h"
#include "games/script/compile/infer/flow.h"
#include "games/script/compile/translate/reasons.h"

enum { MOST_POSITIONS = 12, INSTRUCTION_WORK = 30 };

/* All the lists of values that can arrive in one place. In C it is a struct. */
typedef struct list_shape {
    int number;
    bool reached, packed; /* if packed, the values are words in an array, of the type `rest` */
    int least, most;
    type types[MOST_POSITIONS], rest;
    struct list_shape *next;
} list_shape;

/* What is kept for one instruction from pass to pass. */
typedef struct {
    type *registers; /* on arrival by a jump */
    table_class *made;
    list_shape *results;
    const function_set *callees;
    bool unread; /* see unread.h */
} site;

typedef struct {
    const frozen_function *source;
    flow flow;
    site *sites;
    type *parameters, *cells, varargs; /* cells by register */
    list_shape *results;
    type callees;
    bool reached, active, called_by_host, recursive;
    bool guarded;   /* it may run within a strategy, a view or a sort, where some tables must not change */
    bool unbounded; /* it loops or recurses, so it counts its own instructions; else callers count `cost` */
    long cost;
} routine;

typedef struct translator {
    inference in;
    ek_arena scratch;  /* lasts for one pass */
    routine *routines; /* by function */
    list_shape *shapes;
    table_class *state, *blank_view;
    frozen_value **constants;
    int constant_count, text_count, shape_count, temporary_count, nesting, line;
    long size; /* instructions in the functions that are reached */
    bool uses_memo;
    ek_bytes *out; /* NULL until the last pass */
    /* Infers a function from its first call, so that a chain of calls needs no pass for each. */
    void (*infer)(struct translator *t, routine *callee);
} translator;

typedef struct {
    translator *t;
    inference *in;
    routine *routine;
    const bytecode_instruction *now;
    int pc;
    bool reachable;
    int open_branches;
    long callee_cost;
    type *registers;
    register_set boxed;
    register_set fresh;   /* tables that were made in this block, and not yet copied anywhere */
    register_set used[5]; /* the C variables to declare, by representation, and the cells */
} frame;

/* A C fragment, or "" while there is no output. */
const char *code(const frame *f, const char *format, ...) __attribute__((format(printf, 2, 3)));
void emit(const frame *f, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Hands the game back unless the condition holds. */
void guard(const frame *f, const char *condition);

/* Hands the game back here, which ends this path. */
void give_up(frame *f, hand_back_reason reason);

/* Branches that the path goes on after, whatever becomes of it within them. */
void begin_branch(frame *f, const char *condition);
void end_branch(frame *f);

const char *text_code(const frame *f, frozen_text *text);

/* The class of the tables that this instruction makes. */
table_class *site_class(const frame *f);

/* For a write to a table of this type, or a use of its identity. */
void note_exposed(const frame *f, type value);

/* Whether the register's value is of no use after this instruction. */
bool dies_here(const frame *f, int r);

#endif
