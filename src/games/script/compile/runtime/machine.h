/* The host's side of one compiled game in progress: its heap, its texts and its count of instructions.
 *
 * The heap only grows within a step, so no pointer into it can dangle. It is emptied when a game begins or is loaded.
 * Every limit here is stricter than Lua's, so that what compiled code finishes, Lua would have finished too. */
#ifndef EK_SCRIPT_COMPILE_MACHINE_H
#define EK_SCRIPT_COMPILE_MACHINE_H

#include <setjmp.h>

#include "engine/game.h"
#include "games/script/compile/infer/layouts.h"
#include "games/script/compile/runtime/abi.h"
#include "games/script/compile/runtime/texts.h"
#include "games/script/compile/translate/reasons.h"

enum {
    MACHINE_FIRST_CHUNK = 256 << 10,
    MACHINE_MOST_STACK = 512 << 10,
    MACHINE_MOST_HEAP = 8 << 20, /* the same tables take at most six times as much in Lua */
    MACHINE_LONGEST_TEXT = 1000, /* from 1,024 bytes Lua counts instructions double */
    MACHINE_TICK = 200000,       /* instructions between looks at the budget */
    REAL_MEMO_BITS = 8,
    EPOCH_OF_TURN = 1,
    EPOCH_OF_LOOK = 2
};

/* What all machines of one setup share. It never changes. */
typedef struct {
    const ek_setup *setup;
    rt_entry_point *const *entry_points;
    table_layouts layouts;
    int state_layout, blank_view_layout;
    const text_store *texts;
    const rt_word *tables, *symbols; /* by their numbers in a saved state, the tables' from 1 */
    size_t table_count, symbol_count, constant_count;
    const unsigned long *constants;
    rt_word setup_function, turn, view, sides[EK_MAX_SIDES];
    const rt_word *strategies;
    size_t longest_text; /* that play can meet, and a saved state spells out */
    long most_instructions;
    bool notes_ignored_measures, uses_memo;
} machine_image;

typedef enum { HALT_HANDED_BACK = 1, HALT_STOPPED, HALT_FAILED } machine_halt_cause;
typedef enum { IN_TURN, IN_STRATEGY, IN_VIEW } machine_caller;

typedef struct {
    rt_word function, first, second;
    double result;
} real_memo;

typedef struct machine {
    rt_machine core;
    const machine_image *image;
    const table_layout *layouts;
    size_t named_texts;
    text_store texts;
    size_t longest_text, text_bytes_charged;
    unsigned long texts_forgotten; /* how often */

    struct heap_chunk *chunks; /* newest first */
    size_t filled, most_heap;  /* bytes in all but the newest; the limit on all */
    char *chunk_start;
    ek_account account;

    jmp_buf *escape;
    machine_halt_cause halt; /* why that was last taken */
    int line;                /* where it last handed back */
    hand_back_reason reason;
    long unchecked; /* instructions since the last look at the budget */
    const ek_budget *budget;
    ek_error *error;

    ek_instance *instance;
    ek_oracle *oracle;
    const ek_plain_play *plain; /* where the oracle only draws from these streams, else NULL */
    const ek_lineup *lineup;
    machine_caller caller;
    rt_word state; /* nil during setup */
    unsigned char mark;
    struct unlocked *unlocked;
    bool spoilt;      /* a detail of a decision was handed back, so the step must be too */
    int64_t *answers; /* all that the oracle has said since the last checkpoint */
    size_t answer_count, answer_capacity;
    void *lender;                                 /* an interpreter, once one of its functions has been borrowed */
    uint32_t stand_ins[MACHINE_LONGEST_TEXT + 1]; /* for unread texts, by length; nil until one is needed */
    real_memo reals[1 << REAL_MEMO_BITS];
} machine;

static inline machine *machine_of(rt_machine *core) { return (machine *)core; }

/* `image` may be NULL for a machine that builds one. NULL without memory. */
machine *machine_new(const machine_image *image, const table_layouts *layouts, const ek_budget *budget);
void machine_free(machine *m); /* accepts NULL */

void machine_empty_heap(machine *m);
void machine_forget_texts(machine *m);
static inline size_t machine_heap_used(const machine *m) { return m->filled + (size_t)(m->core.next - m->chunk_start); }

_Noreturn void machine_halt(machine *m, machine_halt_cause cause);
_Noreturn void machine_hand_back(machine *m, hand_back_reason reason);

static inline void machine_require(machine *m, bool condition) {
    if (RT_RARELY(!condition)) machine_hand_back(m, REASON_VALUE);
}

/* A fresh allowance. Compiled code spends one within milliseconds, so the budget can wait until the step is over. */
static inline void machine_start_count(machine *m) {
    m->core.fuel = m->image->most_instructions;
    m->core.stack_floor = (unsigned long)__builtin_frame_address(0) - MACHINE_MOST_STACK;
}
static inline long machine_spent(const machine *m) { return m->image->most_instructions - m->core.fuel; }
static inline void machine_charge(machine *m, size_t instructions) { rt_pay(&m->core, (long)instructions); }

void machine_check_budget(machine *m);

/* Counts work towards the next look at the budget. */
static inline void machine_note_work(machine *m, long instructions) {
    if (RT_RARELY((m->unchecked += instructions) > MACHINE_TICK)) machine_check_budget(m);
}

static inline void *machine_allocate(machine *m, size_t bytes) { return rt_allocate(&m->core, (bytes + 7) / 8); }

/* Gives a block of the heap back, with all after it, if that is easy. */
static inline void machine_release(machine *m, void *block) {
    if ((uintptr_t)block >= (uintptr_t)m->chunk_start && (uintptr_t)block <= (uintptr_t)m->core.next)
        m->core.next = block;
}

rt_word machine_text(machine *m, const char *bytes, size_t length);

/* The KIND_ bit of a word. */
static inline unsigned kind_of(rt_word word) {
    static const uint8_t by_tag[8] = {KIND_NIL, KIND_FALSE, KIND_TRUE, KIND_TEXT, KIND_FUNCTION, KIND_REAL, KIND_TABLE};
    return rt_is_integer(word) ? KIND_INTEGER : by_tag[word & 7];
}

/* Hands back unless it is a whole number, such as 2 or 2.0. */
static inline rt_integer machine_whole(machine *m, rt_word word) {
    if (rt_is_integer(word)) return rt_integer_of(word);
    machine_require(m, rt_has_tag(word, RT_REAL) && rt_is_whole(rt_real_of(word)));
    return (rt_integer)rt_real_of(word);
}

/* Calls one of the script's functions. */
static inline rt_word machine_call(machine *m, rt_word function, const rt_word *arguments, int count) {
    rt_closure *closure = rt_closure_of(function);
    rt_entry_point *entry = m->image->entry_points[closure->function];
    if (RT_RARELY(entry == NULL)) machine_hand_back(m, REASON_FUNCTION);
    return entry(&m->core, closure, (rt_pack){arguments, count});
}

#endif
