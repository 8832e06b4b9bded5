/* `choose` in compiled code: the decision that the oracle sees, and the script's own strategies. */
#ifndef EK_SCRIPT_COMPILE_CHOOSE_H
#define EK_SCRIPT_COMPILE_CHOOSE_H

#include "games/script/compile/runtime/machine.h"

/* The machine's instance must be a dual_instance. */
void choose_fill_host(rt_host *host);

#endif
