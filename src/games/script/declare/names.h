/* The names that a script gives to its sides, outcomes, measures, rules, presets and strategies. They end up as JSON
 * keys, CSV columns and parts of dotted paths, where each must mean one thing. */
#ifndef EK_SCRIPT_NAMES_H
#define EK_SCRIPT_NAMES_H

#include <lua.h>
#include <stdbool.h>

typedef enum {
    SCRIPT_SIDE_NAME,
    SCRIPT_OUTCOME_NAME,
    SCRIPT_MEASURE_NAME,
    SCRIPT_RULE_NAME,
    SCRIPT_PATH_NAME, /* a key of rule_info */
    SCRIPT_PRESET_NAME,
    SCRIPT_STRATEGY_NAME
} script_name_kind;

/* Why this cannot be such a name, or NULL if it can. `name` has a NUL after its `length` bytes. */
const char *script_text_name_fault(const char *name, size_t length, script_name_kind kind);

/* The same for the value at `index`. */
const char *script_name_fault(lua_State *lua, int index, script_name_kind kind);

/* Gives the name at `index`, or raises at `line`. */
const char *script_check_name(lua_State *lua, int index, script_name_kind kind, int line);

/* The index of the string at `index` among `names`, exactly as spelt, or -1. */
int script_find_name(lua_State *lua, int index, const char *const *names, size_t count);

#endif
