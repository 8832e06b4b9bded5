/* A required global is missing: often it is there under another name, or as a local. */
#ifndef EK_SCRIPT_MISSING_H
#define EK_SCRIPT_MISSING_H

#include "games/script/load/program.h"

/* Raises. `need` says what the script needs, as the start of a sentence without its full stop. `line` is where the
 * global was given a wrong value, or 0. */
_Noreturn void script_raise_missing(lua_State *lua, const script_game *script, const char *name, int line,
                                    const char *need);

#endif
