/* What to write instead, where Lua's own message would leave a designer guessing. */
#ifndef EK_SCRIPT_HINTS_H
#define EK_SCRIPT_HINTS_H

#include <stdbool.h>

/* For a name that other Lua programs or other languages have: a global, or else a function of a library or a method.
 * NULL if it is not known here. */
const char *script_hint_for_absent(const char *name, bool is_global);

/* For one of Lua's faults at run time, or NULL. */
const char *script_hint_for_message(const char *message);

#endif
