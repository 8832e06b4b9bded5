/* Lua data as the engine's values, and back. A table whose keys are 1 to n is a list; any other is an object, with its
 * keys as text. */
#ifndef EK_SCRIPT_CONVERT_H
#define EK_SCRIPT_CONVERT_H

#include <lua.h>

#include "base/value/value.h"

typedef struct {
    ek_arena *arena;
    size_t room;       /* roughly the bytes that may still be made; a table met twice counts twice */
    const char *fault; /* the first thing that had no faithful value, such as "a function"; else NULL */
    bool digit_keys;   /* some key was a string that reads as an integer */
} script_converter;

script_converter script_converter_open(ek_arena *arena);

/* What has no faithful value is put as a text that stands for it. Gives NULL only without memory. */
ek_value *script_convert(lua_State *lua, int index, script_converter *converter, ek_value *parent, const char *name);

/* Keys such as "4" become integers, unless `digit_keys` is set. */
void script_push_converted(lua_State *lua, const ek_value *value, bool digit_keys);

/* Whether the Lua value at `index` is what script_push_converted makes of `value`. */
bool script_equals_value(lua_State *lua, int index, const ek_value *value);

#endif
