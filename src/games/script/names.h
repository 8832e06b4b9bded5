/* The names that a script gives to its sides, outcomes, measures, rules, presets and strategies. They end up as JSON
 * keys, CSV columns and parts of dotted paths, where each must mean one thing. */
#ifndef EK_SCRIPT_NAMES_H
#define EK_SCRIPT_NAMES_H

#include "games/script/vm.h"

typedef enum {
    EK_SIDE_NAME,
    EK_OUTCOME_NAME,
    EK_MEASURE_NAME,
    EK_RULE_NAME,
    EK_PRESET_NAME,
    EK_STRATEGY_NAME
} ek_name_kind;

/* Why the value at `index` cannot be such a name, or NULL if it can. */
const char *ek_name_fault(lua_State *lua, int index, ek_name_kind kind);

/* Gives the name at `index`, or raises at `line`. */
const char *ek_check_name(lua_State *lua, int index, ek_name_kind kind, int line);

/* The index of the string at `index` among `names`, exactly as spelt, or -1. */
int ek_find_name(lua_State *lua, int index, const char *const *names, size_t count);

#endif
