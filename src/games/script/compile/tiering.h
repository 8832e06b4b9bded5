/* When a script under one set of rules is compiled. Lua plays first. After a few milliseconds the script is translated,
 * which shows whether its code is in the cache. The C compiler starts once the work looks long enough to repay it, and
 * Lua plays on meanwhile. Both engines give the same results, so the clock may decide. Any thread may call these. */
#ifndef EK_SCRIPT_COMPILE_TIERING_H
#define EK_SCRIPT_COMPILE_TIERING_H

#include "games/script/compile/runtime/machine.h"

typedef struct compile_history compile_history; /* of a game, over all its setups */
typedef struct compile_setup compile_setup;

compile_history *tiering_new_history(ek_arena *arena);

/* Borrows both arguments. NULL without memory. */
compile_setup *tiering_open(const ek_setup *setup, compile_history *history);
void tiering_close(compile_setup *tiers); /* accepts NULL */

/* Waits for the code if the settings ask for that. False if the budget ends first. */
bool tiering_prepare(compile_setup *tiers, const ek_budget *budget, ek_error *error);

/* Whether Lua's time still counts towards anything. */
bool tiering_is_open(const compile_setup *tiers);

/* Lua has played for this long, and is likely to for `ahead` more, or for an unknown time if that is negative. */
void tiering_note_time(compile_setup *tiers, double seconds, double ahead, const ek_budget *budget);

/* A machine for one thread until it is given back, or NULL while there is no code. */
machine *tiering_borrow_machine(compile_setup *tiers, const ek_budget *budget);
void tiering_give_back_machine(compile_setup *tiers, machine *m);

void tiering_note_compiled_play(compile_setup *tiers);
void tiering_note_hand_back(compile_setup *tiers, int line, const char *reason);
ek_compilation tiering_report(compile_setup *tiers);

#endif
