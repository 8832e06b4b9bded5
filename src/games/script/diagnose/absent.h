/* Names that other Lua programs and other languages have, and what a script writes instead. */
#ifndef EK_SCRIPT_ABSENT_H
#define EK_SCRIPT_ABSENT_H

#include <stdbool.h>

/* For a global, or else for a function of a library or a method. NULL for a name that is not known here. */
const char *script_hint_for_absent(const char *name, bool is_global);

#endif
