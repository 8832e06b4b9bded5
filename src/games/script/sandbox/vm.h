/* One sandboxed Lua interpreter, for one thread at a time. Its heap and its instructions are metered, and whatever goes
 * wrong inside becomes an ek_error.
 *
 * Lua reports errors by longjmp. So all that touches Lua runs under script_vm_run, where any function that takes a
 * lua_State may raise, and none may hold memory that the interpreter does not own. */
#ifndef EK_SCRIPT_VM_H
#define EK_SCRIPT_VM_H

#include <lauxlib.h>

#include "engine/game.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/meter.h"

/* What the interpreter keeps in Lua's registry. */
enum {
    SCRIPT_SLOT_STATE = LUA_RIDX_LAST + 1,
    SCRIPT_SLOT_TURN,
    SCRIPT_SLOT_SETUP,
    SCRIPT_SLOT_VIEW,       /* false where there is none */
    SCRIPT_SLOT_TWIN,       /* the global of that name, or false */
    SCRIPT_SLOT_BUILTINS,   /* from each function that we provide to its name, such as "table.insert" */
    SCRIPT_SLOT_STRATEGIES, /* a list, in the game's order */
    SCRIPT_SLOT_GLOBALS,    /* their values; the script sees them through a guard */
    SCRIPT_SLOT_LINES,      /* where each global was last assigned */
    SCRIPT_SLOT_CONSTANTS,  /* the frozen tables, by number */
    SCRIPT_SLOT_WATCHED,    /* top-level locals that a function might assign */
    SCRIPT_SLOT_SYMBOLS,    /* the strings that a state's encoding gives by number */
    SCRIPT_SLOT_TRAVERSAL,  /* where `next` has got to in a long table */
    SCRIPT_SLOT_MISFITS,    /* see diagnose/trace.c */
    SCRIPT_SLOT_ANCHOR,     /* keeps the names in the last ending alive */
    SCRIPT_SLOT_LAST = SCRIPT_SLOT_ANCHOR
};

typedef struct {
    lua_State *lua;
    const ek_budget *budget; /* set by whoever holds the interpreter */
    ek_error *error;         /* of the current run */
    ek_step outcome;         /* of the current run: EK_STEP_PLAYING until it is stopped or fails */
    script_meter meter;
    bool frozen;     /* the top level has run, and nothing but the state may change */
    bool traversing; /* SCRIPT_SLOT_TRAVERSAL was filled in this run */
    lua_Integer constant_count;
    lua_Integer watched_count;  /* of top-level locals */
    struct script_codec *codec; /* NULL until it is ready to play */
    struct script_play *play;   /* NULL outside `setup` and `turn` */
    struct script_trace *trace; /* of the instance that holds it */
    script_heap heap;
} script_vm;

static inline script_vm *script_vm_of(lua_State *lua) { return *(script_vm **)lua_getextraspace(lua); }

/* An empty interpreter. It borrows `budget` until another is set. */
script_vm *script_vm_new(const ek_budget *budget, ek_error *error);
void script_vm_free(script_vm *vm); /* accepts NULL */

/* Calls `work`, with `context` as a light userdata at index 1 and a fresh allowance of instructions. Gives
 * EK_STEP_PLAYING if it returned, else EK_STEP_STOPPED or EK_STEP_FAILED. */
ek_step script_vm_run(script_vm *vm, lua_CFunction work, void *context, ek_error *error);

/* Within a run, for C code that must not be jumped over: calls the function below `arguments` values, and reports its
 * failure in `error`. The run itself goes on. */
bool script_vm_call_within(script_vm *vm, int arguments, ek_error *error);

#endif
