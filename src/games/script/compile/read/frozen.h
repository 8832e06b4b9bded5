/* A copy of all that a script's top level left behind, free of Lua: its tables, closures, texts and bytecode. The
 * order of everything follows from the script and its rules alone. Later stages note their own numbers in it. */
#ifndef EK_SCRIPT_COMPILE_FROZEN_H
#define EK_SCRIPT_COMPILE_FROZEN_H

#include "games/script/compile/read/builtins.h"
#include "games/script/compile/read/bytecode.h"

typedef struct frozen_text frozen_text;
typedef struct frozen_table frozen_table;
typedef struct frozen_closure frozen_closure;

/* The generated code refers to a value by where it is kept, so that it serves for any value of that kind. */
typedef struct {
    unsigned kind; /* one KIND_ bit */
    bool literal;  /* a text in the bytecode, so no rule can change it */
    int place;     /* plus 1, among the machine's constants, once the generated code reads it */
    union {
        int64_t integer;
        double real;
        frozen_text *text;
        frozen_table *table;
        frozen_closure *closure;
    };
} frozen_value;

struct frozen_text {
    frozen_value literal;
    const char *bytes;
    size_t length;
    bool in_bytecode;
    int symbol; /* its number in a saved state, or -1 */
    int number; /* in compiled code, or -1 until it has one */
    frozen_text *next;
};

typedef struct {
    frozen_value key, value;
} frozen_entry;

struct frozen_table {
    frozen_value self;
    frozen_entry *entries; /* in the order of `pairs` */
    size_t count;
    struct table_class *class_of_table; /* NULL while inference has needed none */
    unsigned long long word;
};

struct frozen_closure {
    frozen_value self;
    int function, upvalue_count;
    frozen_value *upvalues;
    bool typed;
    unsigned long long word;
    frozen_closure *next;
};

typedef struct frozen_function {
    const bytecode_function *code;
    frozen_text **texts; /* for each constant that is one */
    struct frozen_function *parent, **children, *next;
    int number; /* from BUILTIN_TOTAL */
} frozen_function;

enum {
    WORD_NIL,
    WORD_BOOLEAN,
    WORD_NUMBER,
    WORD_STRING,
    WORD_TABLE,
    WORD_FUNCTION,
    WORD_HASH_SIGN,
    WORD_N,
    WORD_TOTAL
};

typedef struct {
    frozen_table *tables; /* table n of a saved state is at n - 1 */
    size_t table_count, text_count, symbol_count, strategy_count;
    frozen_text *texts, *words[WORD_TOTAL]; /* those that the library itself needs */
    frozen_closure *closures;
    frozen_function *functions;
    int function_count; /* with the builtins */
    frozen_value setup, turn, view, string_library, ipairs_step, *strategies;
    size_t longest_text; /* as Lua's meter has it */
} frozen_world;

static inline frozen_value *frozen_identity(frozen_value *value) {
    if (value->kind == KIND_TABLE) return &value->table->self;
    return value->kind == KIND_FUNCTION ? &value->closure->self : value;
}

#endif
