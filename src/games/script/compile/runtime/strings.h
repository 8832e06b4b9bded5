/* Joining texts, and calls of borrowed functions. Scripts build the same few keys over and over, so results are
 * remembered by their arguments: `x .. "," .. y` is then one look-up, with no digits written and no bytes hashed. */
#ifndef EK_SCRIPT_COMPILE_STRINGS_H
#define EK_SCRIPT_COMPILE_STRINGS_H

#include "games/script/compile/runtime/machine.h"

void strings_fill_host(rt_host *host);

#endif
