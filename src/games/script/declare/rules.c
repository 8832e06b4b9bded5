#include "games/script/declare/rules.h"

#include <math.h>
#include <string.h>

#include "games/script/declare/named_table.h"
#include "games/script/declare/names.h"
#include "games/script/load/program.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/convert.h"

typedef struct {
    lua_State *lua;
    script_game *script;
    script_converter converter;
    ek_rule *rules;
    const char *const *names;
    size_t count;
    int line; /* of the declaration being read */
} reader;

/* Pops a value. `owner` and `name` say where it stands, for a message. */
static ek_value *pop_value(reader *read, const char *owner, const char *name) {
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

static ek_rule rule_with_default(const char *name, const ek_value *initial) {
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

static void read_defaults(reader *read) {
    script_named_table table = script_push_named_table(read->lua, read->script, "rules", SCRIPT_RULE_NAME);
    bool *digit_keys = script_alloc(read->lua, read->script, table.count, sizeof *digit_keys);
    read->rules = script_alloc(read->lua, read->script, table.count, sizeof *read->rules);
    read->names = table.names;
    read->count = table.count;
    read->line = table.line;
    for (size_t i = 0; i < table.count; i++) {
        read->converter.digit_keys = false;
        lua_getfield(read->lua, table.contents, table.names[i]);
        read->rules[i] = rule_with_default(table.names[i], pop_value(read, "rules", table.names[i]));
        digit_keys[i] = read->converter.digit_keys;
    }
    read->script->digit_keys = digit_keys;
    read->script->game.rules = read->rules;
    read->script->game.rule_count = table.count;
}

static ek_rule *find_rule(const reader *read, const char *name, const char *place) {
    for (size_t i = 0; i < read->count; i++)
        if (strcmp(read->names[i], name) == 0) return &read->rules[i];
    script_fail(script_vm_of(read->lua)->error, read->line, "%s names \"%s\", which is not in rules.", place, name);
    script_halt_suggesting(read->lua, name, read->names, read->count);
}

static void check_value(const reader *read, const ek_rule *rule, ek_value *value, const char *place) {
    double number = ek_number(value, NAN);
    if (rule->type == EK_RULE_INTEGER && value->kind == EK_REAL && number == floor(number) && fabs(number) < 0x1p53) {
        value->kind = EK_INTEGER;
        value->integer = (int64_t)number;
    }
    ek_error *error = script_vm_of(read->lua)->error;
    if (!ek_rule_check(rule, value, NULL, error))
        script_raise_at(read->lua, read->line, "in %s, %s", place, error->detail);
}

static const char *place_of(const reader *read, const char *owner, const char *name) {
    return ek_arena_format(&read->script->arena, "%s.%s", owner, name);
}

static double read_bound(const reader *read, const ek_rule *rule, const ek_value *bound, const char *place) {
    if (rule->type != EK_RULE_INTEGER && rule->type != EK_RULE_REAL && rule->items != EK_INTEGER_ITEMS)
        script_raise_at(read->lua, read->line, "%s has a %s, but the rule is not a number or a list of integers.",
                        place, bound->name);
    double number = ek_number(bound, NAN);
    if (isnan(number)) script_raise_at(read->lua, read->line, "%s.%s must be a number.", place, bound->name);
    return number;
}

static void read_values(const reader *read, ek_rule *rule, const ek_value *list, const char *place) {
    if (list->kind != EK_LIST || list->count == 0 || rule->type >= EK_RULE_LIST)
        script_raise_at(read->lua, read->line,
                        "%s.values must list at least one value, for a rule that is a number, a boolean or a string.",
                        place);
    ek_value *values = script_alloc(read->lua, read->script, list->count, sizeof *values);
    size_t count = 0;
    EK_EACH (item, list) {
        values[count] = *item;
        values[count].next = NULL;
        check_value(read, rule, &values[count++], place_of(read, place, "values"));
    }
    rule->values = values;
    rule->value_count = count;
}

static void read_rule_info(const reader *read, ek_rule *rule, const ek_value *info, const char *place) {
    static const char *const keys[] = {"min", "max", "meaning", "values", "tune"};
    EK_EACH (member, info) {
        if (strcmp(member->name, "min") == 0) {
            rule->min = read_bound(read, rule, member, place);
        } else if (strcmp(member->name, "max") == 0) {
            rule->max = read_bound(read, rule, member, place);
        } else if (strcmp(member->name, "meaning") == 0) {
            rule->meaning = ek_text(member, NULL);
            if (rule->meaning == NULL) script_raise_at(read->lua, read->line, "%s.meaning must be a string.", place);
        } else if (strcmp(member->name, "tune") == 0) {
            if (member->kind != EK_BOOLEAN)
                script_raise_at(read->lua, read->line, "%s.tune must be true or false.", place);
            rule->fixed = !member->boolean;
        } else if (strcmp(member->name, "values") != 0) {
            script_fail(script_vm_of(read->lua)->error, read->line, "%s has the unknown key \"%s\".", place,
                        member->name);
            script_halt_suggesting(read->lua, member->name, keys, EK_COUNT(keys));
        }
    }
    if (rule->min > rule->max) script_raise_at(read->lua, read->line, "%s has a min above its max.", place);
    if (ek_get(info, "values") != NULL) read_values(read, rule, ek_get(info, "values"), place);
    check_value(read, rule, &rule->initial, "the defaults");
}

/* One entry of `rule_info` or `presets`: a table of named values. */
static ek_value *read_entry(reader *read, const script_named_table *table, const char *owner, size_t index) {
    lua_getfield(read->lua, table->contents, table->names[index]);
    ek_value *entry = pop_value(read, owner, table->names[index]);
    if (entry->kind != EK_OBJECT && (entry->kind != EK_LIST || entry->count > 0))
        script_raise_at(read->lua, read->line, "%s.%s must be a table of named values, such as { %s = 10 }.", owner,
                        table->names[index], strcmp(owner, "presets") == 0 ? "goal" : "max");
    return entry;
}

static void read_all_rule_info(reader *read) {
    script_named_table table = script_push_named_table(read->lua, read->script, "rule_info", SCRIPT_RULE_NAME);
    read->line = table.line;
    for (size_t i = 0; i < table.count; i++) {
        ek_rule *rule = find_rule(read, table.names[i], "rule_info");
        read_rule_info(read, rule, read_entry(read, &table, "rule_info", i), place_of(read, "rule_info", rule->name));
    }
}

static ek_preset read_preset(const reader *read, const ek_value *entry) {
    const char *place = place_of(read, "presets", entry->name);
    ek_value *values = script_alloc(read->lua, read->script, entry->count, sizeof *values);
    size_t count = 0;
    EK_EACH (value, entry) {
        values[count] = *value;
        values[count].next = NULL;
        check_value(read, find_rule(read, value->name, place), &values[count++], place);
    }
    return (ek_preset){.name = entry->name, .rules = values, .rule_count = count};
}

static void read_presets(reader *read) {
    script_named_table table = script_push_named_table(read->lua, read->script, "presets", SCRIPT_PRESET_NAME);
    ek_preset *presets = script_alloc(read->lua, read->script, table.count, sizeof *presets);
    read->line = table.line;
    for (size_t i = 0; i < table.count; i++) presets[i] = read_preset(read, read_entry(read, &table, "presets", i));
    read->script->game.presets = presets;
    read->script->game.preset_count = table.count;
}

void script_read_rules(lua_State *lua, script_game *script) {
    reader read = {.lua = lua, .script = script, .converter = script_converter_open(&script->arena)};
    read_defaults(&read);
    read_all_rule_info(&read);
    read_presets(&read);
}
