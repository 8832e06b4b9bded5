/* The pool of interpreters that have run a script's top level under one setup's rules. Nothing in one outlasts a turn,
 * so any instance may take any. */
#ifndef EK_SCRIPT_INTERPRETERS_H
#define EK_SCRIPT_INTERPRETERS_H

#include <stdatomic.h>

#include "games/script/sandbox/vm.h"

typedef struct {
    ek_setup setup;
    _Atomic(script_vm *) *spares; /* the idle ones */
    struct compile_setup *compiled;
} script_setup;

bool script_open_interpreters(ek_setup *setup, ek_error *error);
void script_close_interpreters(ek_setup *setup);

/* An interpreter that is ready to play, for one thread until it is given back. */
script_vm *script_borrow_vm(const ek_setup *setup, const ek_budget *budget, ek_error *error);
void script_give_back_vm(const ek_setup *setup, script_vm *vm);

#endif
