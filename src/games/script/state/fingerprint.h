/* Seeing whether a function that may only look has changed something. */
#ifndef EK_SCRIPT_FINGERPRINT_H
#define EK_SCRIPT_FINGERPRINT_H

#include <lua.h>
#include <stdint.h>

/* A hash of the values from index `first` to `last`, and of all they hold. It takes any values, and holds only within
 * one run. */
uint64_t script_fingerprint(lua_State *lua, int first, int last);

#endif
