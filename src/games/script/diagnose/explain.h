/* A fault at run time, with its likely cause in a designer's words. */
#ifndef EK_SCRIPT_EXPLAIN_H
#define EK_SCRIPT_EXPLAIN_H

#include "games/script/load/program.h"
#include "games/script/sandbox/vm.h"

/* Improves the error of a run that has just ended, where it can. */
void script_explain_fault(script_vm *vm, const script_game *script, ek_error *error);

#endif
