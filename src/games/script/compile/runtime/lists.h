/* The `table` library and the comparisons of compiled code, step for step as the sandbox has them. */
#ifndef EK_SCRIPT_COMPILE_RUNTIME_LISTS_H
#define EK_SCRIPT_COMPILE_RUNTIME_LISTS_H

#include "games/script/compile/runtime/machine.h"

/* Charges for the positions from `first` to `last`, and gives their number, which is then known to be small. */
size_t lists_charge_range(machine *m, rt_integer first, rt_integer last);

void lists_fill_host(rt_host *host);

#endif
