/* The library's functions, as the compiler knows them. Their numbers come first among a program's functions. */
#ifndef EK_SCRIPT_COMPILE_BUILTINS_H
#define EK_SCRIPT_COMPILE_BUILTINS_H

/* The kinds of value, as bits. */
enum {
    KIND_NIL = 1,
    KIND_FALSE = 2,
    KIND_TRUE = 4,
    KIND_INTEGER = 8,
    KIND_REAL = 16,
    KIND_TEXT = 32,
    KIND_TABLE = 64,
    KIND_FUNCTION = 128,
    KIND_BOOLEAN = KIND_FALSE | KIND_TRUE,
    KIND_FALSY = KIND_NIL | KIND_FALSE,
    KIND_NUMBER = KIND_INTEGER | KIND_REAL
};

/* clang-format off */
typedef enum {
    BUILTIN_UNKNOWN, BUILTIN_IPAIRS_STEP, BUILTIN_PAIRS_STEP,
    BUILTIN_ASSERT, BUILTIN_ERROR, BUILTIN_IPAIRS, BUILTIN_PAIRS, BUILTIN_NEXT, BUILTIN_SELECT, BUILTIN_TYPE,
    BUILTIN_ABS, BUILTIN_CEIL, BUILTIN_FLOOR, BUILTIN_MAX, BUILTIN_MIN, BUILTIN_SQRT,
    BUILTIN_EXP, BUILTIN_LOG, BUILTIN_SIN, BUILTIN_COS, BUILTIN_FMOD,
    BUILTIN_CONCAT, BUILTIN_INSERT, BUILTIN_MOVE, BUILTIN_PACK, BUILTIN_REMOVE, BUILTIN_SORT, BUILTIN_UNPACK,
    BUILTIN_ROLL, BUILTIN_RANDOM, BUILTIN_SPIN, BUILTIN_TAKE, BUILTIN_CHOOSE, BUILTIN_SAY, BUILTIN_PRINT,
    BUILTIN_COUNT, BUILTIN_DICE, BUILTIN_DICE_SUM, BUILTIN_DEAL, BUILTIN_SHUFFLE, BUILTIN_FORMAT,
    BUILTIN_TOSTRING, BUILTIN_TONUMBER, BUILTIN_BYTE, BUILTIN_CHAR, BUILTIN_FIND, BUILTIN_LEN, BUILTIN_LOWER,
    BUILTIN_REP, BUILTIN_REVERSE, BUILTIN_SUB, BUILTIN_UPPER, BUILTIN_ATAN, BUILTIN_TOINTEGER, BUILTIN_POW,
    BUILTIN_FIRST_BORROWED, BUILTIN_TOTAL = BUILTIN_FIRST_BORROWED + 18
} builtin;
/* clang-format on */

typedef struct {
    const char *name;
    /* For a function of scalars without effects, which compiled code may borrow from Lua: the kinds of its results. */
    unsigned results;
    _Bool several; /* it may give other than one result */
} builtin_info;

extern const builtin_info compile_builtins[BUILTIN_TOTAL];

builtin compile_find_builtin(const char *name);

#endif
