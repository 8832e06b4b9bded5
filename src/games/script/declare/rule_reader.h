/* What reading `rules`, `rule_info` and `presets` has in common: Lua data as checked values, in the script's arena. */
#ifndef EK_SCRIPT_RULE_READER_H
#define EK_SCRIPT_RULE_READER_H

#include "games/script/declare/named_table.h"
#include "games/script/load/program.h"
#include "games/script/state/convert.h"

typedef struct {
    lua_State *lua;
    script_game *script;
    script_converter converter;
    ek_rule *rules;
    const char *const *names;
    size_t count;
    int line; /* of the declaration being read */
} script_rule_reader;

/* Pops a value. `owner` and `name` say where it stands, for a message. */
ek_value *script_pop_value(script_rule_reader *read, const char *owner, const char *name);

/* One entry of `rule_info` or `presets`: a table of named values. */
ek_value *script_read_entry(script_rule_reader *read, const script_named_table *table, const char *owner, size_t index);

/* A rule's type is its default's. */
ek_rule script_rule_with_default(const char *name, const ek_value *initial);

/* These raise, and say that the fault is in `place`. A whole number such as 5.0 becomes the integer that a rule wants.
 */
ek_rule *script_find_rule(const script_rule_reader *read, const char *name, const char *place);
void script_check_value(const script_rule_reader *read, const ek_rule *rule, ek_value *value, const char *place);

#endif
