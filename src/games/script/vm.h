/* One sandboxed Lua interpreter, for one thread at a time. Its heap and its instructions are metered, and whatever goes
 * wrong inside becomes an ek_error.
 *
 * Lua reports errors by longjmp. So all that touches Lua runs under script_vm_run, where any function that takes a
 * lua_State may raise, and none may hold memory that the interpreter does not own. */
#ifndef EK_SCRIPT_VM_H
#define EK_SCRIPT_VM_H

#include <lauxlib.h>
#include <lua.h>

#include "engine/game.h"
#include "games/script/source.h"

enum {
    SCRIPT_MAX_SOURCE = 256 << 10,
    SCRIPT_MAX_HEAP = 64 << 20,
    SCRIPT_MAX_STRING = 64 << 10,
    SCRIPT_MAX_INSTRUCTIONS = 10000000, /* in one turn */
    SCRIPT_MAX_DEPTH = 32,              /* of tables within tables */
    SCRIPT_MAX_STATE = 1 << 20,         /* bytes, encoded; it is read after every turn */
    SCRIPT_MAX_OWN_OUTCOMES = EK_MAX_OUTCOMES - EK_MAX_SIDES - 1
};

/* What the interpreter keeps in Lua's registry. */
enum {
    SCRIPT_SLOT_STATE = LUA_RIDX_LAST + 1,
    SCRIPT_SLOT_TURN,
    SCRIPT_SLOT_SETUP,
    SCRIPT_SLOT_STRATEGIES, /* a list, in the game's order */
    SCRIPT_SLOT_GLOBALS,    /* their values; the script sees them through a guard */
    SCRIPT_SLOT_LINES,      /* where each global was last assigned */
    SCRIPT_SLOT_CONSTANTS,  /* the frozen tables, by number */
    SCRIPT_SLOT_WATCHED,    /* top-level locals that a function might assign */
    SCRIPT_SLOT_SYMBOLS,    /* the strings that a state's encoding gives by number */
    SCRIPT_SLOT_ANCHOR,     /* keeps the names in the last ending alive */
    SCRIPT_SLOT_LAST = SCRIPT_SLOT_ANCHOR
};

typedef struct {
    ek_account account;
    size_t used;
    size_t idle;       /* in use after the last trim */
    unsigned refusals; /* in this run */
    bool refused;      /* the last request was; `refusal` says why, unless it was the cap */
    ek_error refusal;
} script_heap;

typedef struct {
    uint64_t spent;        /* instructions in this turn, and library work counted as such */
    uint64_t walked;       /* slots of tables, empty ones included */
    uint64_t next_check;   /* of the budget */
    size_t longest;        /* string that this turn can have met */
    size_t longest_frozen; /* string among the constants */
    bool overlong;         /* a string past the cap has just been made */
    int line;              /* last seen running */
} script_meter;

/* The state as it was last encoded or loaded; see state.h. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
    size_t longest; /* string in it */
    bool ordered;
    bool live; /* it was encoded from the state in SCRIPT_SLOT_STATE, which has not been touched since */
} script_snapshot;

typedef struct {
    lua_State *lua;
    const script_source *source;
    const ek_budget *budget; /* set by whoever holds the interpreter */
    ek_error *error;         /* of the current run */
    ek_step outcome;         /* of the current run: EK_STEP_PLAYING until it is stopped or fails */
    script_meter meter;
    bool frozen; /* the top level has run, and nothing but the state may change */
    lua_Integer constant_count, watched_count;
    const struct script_watched *watched; /* as many, to see quickly that none has changed */
    struct script_codec *codec;
    script_snapshot snapshot;
    struct script_play *play; /* NULL outside `setup` and `turn` */
    script_heap heap;
} script_vm;

static inline script_vm *script_vm_of(lua_State *lua) { return *(script_vm **)lua_getextraspace(lua); }

/* An empty interpreter. It borrows `source`, and `budget` until another is set. */
script_vm *script_vm_new(const script_source *source, const ek_budget *budget, ek_error *error);
void script_vm_free(script_vm *vm); /* accepts NULL */

/* Calls `work`, with `context` as a light userdata at index 1 and a fresh allowance of instructions. Gives
 * EK_STEP_PLAYING if it returned, else EK_STEP_STOPPED or EK_STEP_FAILED. */
ek_step script_vm_run(script_vm *vm, lua_CFunction work, void *context, ek_error *error);

/* The parts of a run, for one that is too short to pay for a C function around it. After the start, push a function
 * and its arguments, by calls that cannot raise. A failed call clears the stack down to SCRIPT_HANDLER. */
enum { SCRIPT_HANDLER = 1 }; /* the one value that stays on the stack between runs */
void script_vm_start(script_vm *vm, ek_error *error);
ek_step script_vm_call(script_vm *vm, int arguments, int results);

/* Within a run, for C code that must not be jumped over: calls the function below `arguments` values, and reports its
 * failure in `error`. The run itself goes on. */
bool script_vm_call_within(script_vm *vm, int arguments, ek_error *error);

/* Ends the run after a call that gave no memory. */
_Noreturn void script_raise_memory(lua_State *lua);

/* Room for `count` more values on Lua's stack. */
void script_need_stack(lua_State *lua, int count);

/* heap.c */

/* A lua_Alloc, with the interpreter as its context. */
void *script_heap_allocate(void *context, void *block, size_t old_size, size_t new_size);

/* Scratch memory that the interpreter owns, and counts as heap. All zeros is empty. It must stay at one address. */
typedef struct {
    void *data;
    size_t capacity;
} script_buffer;

/* Makes the capacity at least `size` bytes, keeping the contents. What is added is zeroed. */
void script_buffer_grow(lua_State *lua, script_buffer *buffer, size_t size);

/* Lua's string buffers bypass its collector, so call this before one is used: garbage must not make it fail. */
void script_heap_make_room(lua_State *lua);

/* Gives back what one turn may have piled up, before the interpreter lies idle. */
void script_heap_trim(script_vm *vm);

/* meter.c */

void script_meter_start(script_vm *vm);

/* Comparing or converting a string is one instruction however long it is, so each counts for more where a long string
 * is about. */
static inline uint64_t script_meter_weight(const script_meter *meter) { return 1 + meter->longest / 1024; }

/* Counts work done in C against the turn's instructions. */
void script_charge(lua_State *lua, uint64_t instructions);

/* Call before a script's work goes through all of the table at `index`. */
void script_charge_walk(lua_State *lua, int index);

/* Raises if a limit has been passed, or the work is cancelled or late. */
void script_meter_check(lua_State *lua);

void script_check_string_size(lua_State *lua, ek_uint128 size);

/* faults.c */

/* An EK_BAD_SCRIPT error at `line`, which may be 0. Returns false. */
bool script_fail(ek_error *error, int line, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Fills `error` from one of Lua's own messages. `line` serves if the message has none. */
void script_fail_lua(ek_error *error, int line, const char *message);

/* The line of the script that is running, or 0. */
int script_current_line(lua_State *lua);

/* The line on which the function at `index` begins, or 0. */
int script_function_line(lua_State *lua, int index);

/* Ends the run with this outcome. For EK_STEP_FAILED the run's error must be filled. */
_Noreturn void script_halt(lua_State *lua, ek_step outcome);

_Noreturn void script_raise_at(lua_State *lua, int line, const char *format, ...) __attribute__((format(printf, 3, 4)));
#define SCRIPT_RAISE(lua, ...) script_raise_at(lua, script_current_line(lua), __VA_ARGS__)

/* Ends the run with the script's fault that is already in its error, and a suggestion from `names`. */
_Noreturn void script_halt_suggesting(lua_State *lua, const char *typed, const char *const *names, size_t count);

#endif
