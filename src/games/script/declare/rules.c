#include "games/script/declare/rules.h"

#include "games/script/declare/named_table.h"
#include "games/script/declare/names.h"
#include "games/script/declare/rule_info.h"
#include "games/script/declare/rule_reader.h"
#include "games/script/load/program.h"
#include "games/script/state/convert.h"

static void read_defaults(script_rule_reader *read) {
    script_named_table table = script_push_named_table(read->lua, read->script, "rules", SCRIPT_RULE_NAME);
    bool *digit_keys = script_alloc(read->lua, read->script, table.count, sizeof *digit_keys);
    read->rules = script_alloc(read->lua, read->script, table.count, sizeof *read->rules);
    read->names = table.names;
    read->count = table.count;
    read->line = table.line;
    for (size_t i = 0; i < table.count; i++) {
        read->converter.digit_keys = false;
        lua_getfield(read->lua, table.contents, table.names[i]);
        read->rules[i] = script_rule_with_default(table.names[i], script_pop_value(read, "rules", table.names[i]));
        digit_keys[i] = read->converter.digit_keys;
    }
    read->script->digit_keys = digit_keys;
    read->script->game.rules = read->rules;
    read->script->game.rule_count = table.count;
}

static ek_preset read_preset(const script_rule_reader *read, const ek_value *entry) {
    const char *place = ek_arena_format(&read->script->arena, "presets.%s", entry->name);
    ek_value *values = script_alloc(read->lua, read->script, entry->count, sizeof *values);
    size_t count = 0;
    EK_EACH (value, entry) {
        values[count] = *value;
        values[count].next = NULL;
        script_check_value(read, script_find_rule(read, value->name, place), &values[count++], place);
    }
    return (ek_preset){.name = entry->name, .rules = values, .rule_count = count};
}

static void read_presets(script_rule_reader *read) {
    script_named_table table = script_push_named_table(read->lua, read->script, "presets", SCRIPT_PRESET_NAME);
    ek_preset *presets = script_alloc(read->lua, read->script, table.count, sizeof *presets);
    read->line = table.line;
    for (size_t i = 0; i < table.count; i++)
        presets[i] = read_preset(read, script_read_entry(read, &table, "presets", i));
    read->script->game.presets = presets;
    read->script->game.preset_count = table.count;
}

void script_read_rules(lua_State *lua, script_game *script) {
    script_rule_reader read = {.lua = lua, .script = script, .converter = script_converter_open(&script->arena)};
    read_defaults(&read);
    script_read_rule_info(&read);
    read_presets(&read);
}
