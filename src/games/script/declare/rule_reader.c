#include "games/script/declare/rule_reader.h"

#include <math.h>
#include <string.h>

#include "games/script/declare/named_table.h"
#include "games/script/load/program.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/convert.h"

ek_value *script_pop_value(script_rule_reader *read, const char *owner, const char *name) {
    ek_value *value = script_convert(read->lua, -1, &read->converter, NULL, name);
    lua_pop(read->lua, 1);
    if (read->converter.fault != NULL)
        script_raise_at(read->lua, read->line,
                        "%s.%s holds %s. It may hold numbers, booleans, strings and tables of them.", owner, name,
                        read->converter.fault);
    return value != NULL ? value : script_alloc(read->lua, read->script, 1, sizeof *value);
}

static bool all_items_are(const ek_value *list, ek_value_kind kind) {
    EK_EACH (item, list)
        if (item->kind != kind) return false;
    return list->kind == EK_LIST && list->count > 0;
}

ek_rule script_rule_with_default(const char *name, const ek_value *initial) {
    static const ek_rule_type scalar_types[] = {[EK_BOOLEAN] = EK_RULE_BOOLEAN,
                                                [EK_INTEGER] = EK_RULE_INTEGER,
                                                [EK_REAL] = EK_RULE_REAL,
                                                [EK_TEXT] = EK_RULE_TEXT};
    ek_rule rule = {.name = name, .initial = *initial, .min = -INFINITY, .max = INFINITY};
    if (all_items_are(initial, EK_INTEGER)) rule.items = EK_INTEGER_ITEMS;
    if (all_items_are(initial, EK_TEXT)) rule.items = EK_TEXT_ITEMS;
    if (initial->kind < EK_LIST)
        rule.type = scalar_types[initial->kind];
    else
        rule.type = rule.items != EK_NO_ITEMS ? EK_RULE_LIST : EK_RULE_TABLE;
    return rule;
}

ek_rule *script_find_rule(const script_rule_reader *read, const char *name, const char *place) {
    for (size_t i = 0; i < read->count; i++)
        if (strcmp(read->names[i], name) == 0) return &read->rules[i];
    script_fail(script_vm_of(read->lua)->error, read->line, "%s names \"%s\", which is not in rules.", place, name);
    script_halt_suggesting(read->lua, name, read->names, read->count);
}

void script_check_value(const script_rule_reader *read, const ek_rule *rule, ek_value *value, const char *place) {
    double number = ek_number(value, NAN);
    if (rule->type == EK_RULE_INTEGER && value->kind == EK_REAL && number == floor(number) && fabs(number) < 0x1p53) {
        value->kind = EK_INTEGER;
        value->integer = (int64_t)number;
    }
    ek_error *error = script_vm_of(read->lua)->error;
    if (!ek_rule_check(rule, value, NULL, error))
        script_raise_at(read->lua, read->line, "in %s, %s", place, error->detail);
}

ek_value *script_read_entry(script_rule_reader *read, const script_named_table *table, const char *owner,
                            size_t index) {
    lua_getfield(read->lua, table->contents, table->names[index]);
    ek_value *entry = script_pop_value(read, owner, table->names[index]);
    if (entry->kind != EK_OBJECT && (entry->kind != EK_LIST || entry->count > 0))
        script_raise_at(read->lua, read->line, "%s.%s must be a table of named values, such as { %s = 10 }.", owner,
                        table->names[index], strcmp(owner, "presets") == 0 ? "goal" : "max");
    return entry;
}
