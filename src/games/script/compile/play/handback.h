/* Lua is the reference. Whatever compiled code will not finish, a fault or a limit or a rare construct, Lua plays again
 * from the last checkpoint with the same answers, and then goes on with the real oracle. So Lua words every message,
 * and the oracle hears each question once. */
#ifndef EK_SCRIPT_COMPILE_HANDBACK_H
#define EK_SCRIPT_COMPILE_HANDBACK_H

#include "games/script/compile/runtime/machine.h"

/* A game in progress, in either engine. */
typedef struct {
    ek_instance instance;
    const ek_lineup *lineup;
    const ek_budget *budget;
    ek_instance *interpreted; /* NULL until Lua is needed */
    machine *machine;         /* NULL until there is code */
    bool in_machine;          /* which of them holds the game */
    ek_bytes checkpoint;      /* a saved state; empty for the start of the game */
    size_t steps;             /* that the machine has finished since, `begin` included */
} dual_instance;

bool dual_open_interpreter(dual_instance *dual, ek_error *error);

/* Brings Lua to where the machine is between turns. */
bool handback_catch_up(dual_instance *dual, ek_error *error);

/* The same, and plays the step that the machine gave up. */
ek_step handback_step(dual_instance *dual, ek_oracle *oracle, ek_ending *ending, ek_error *error);

typedef struct {
    enum { DETAIL_TAG, DETAIL_OPTION, DETAIL_VIEW, DETAIL_TWIN } kind;
    size_t option;
    const ek_flat_node *last_option;
    ek_flat *out;
} detail_request;

/* Has Lua give a detail of the decision that the machine is waiting on. */
bool handback_detail(dual_instance *dual, const detail_request *request, ek_error *error);

#endif
