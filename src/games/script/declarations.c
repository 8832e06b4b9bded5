/* What a script declares once for all its setups, besides the rules. */
#include "games/script/loader.h"
#include "games/script/show.h"

enum { MOST_NAMES = 256 };

void *script_alloc(lua_State *lua, script_game *script, size_t count, size_t size) {
    void *room = ek_arena_alloc(&script->arena, count + 1, size);
    if (room != NULL) return room;
    ek_fail_memory(script_vm_of(lua)->error);
    script_halt(lua, EK_STEP_FAILED);
}

/* Where the text first mentions this name, from `line` on. Lua's tables forget the order that their author chose. */
static size_t place_in_text(const script_game *script, const char *name, int line) {
    size_t count = 0;
    const script_mention *mentions = script_source_find(&script->source, name, &count);
    for (size_t i = 0; i < count; i++)
        if (mentions[i].line >= line) return (size_t)(mentions[i].text - script->game.source);
    return SIZE_MAX;
}

static void add_in_order(const script_game *script, script_named_table *table, const char *name) {
    size_t place = place_in_text(script, name, table->line), i = table->count++;
    for (; i > 0 && place_in_text(script, table->names[i - 1], table->line) > place; i--)
        table->names[i] = table->names[i - 1];
    table->names[i] = name;
}

script_named_table script_push_named_table(lua_State *lua, script_game *script, const char *global,
                                           script_name_kind kind) {
    script_named_table table = {.line = script_push_global(lua, global)};
    if (lua_isnil(lua, -1)) lua_newtable(lua);
    if (!lua_istable(lua, -1))
        script_raise_at(lua, table.line, "%s must be a table of names, not %s.", global, script_show(lua, -1).text);
    table.contents = script_push_contents(lua, lua_gettop(lua));
    script_keys keys;
    script_sort_keys(lua, table.contents, &keys);
    if (keys.count > MOST_NAMES)
        script_raise_at(lua, table.line, "%s has %zu entries; the limit is %d.", global, keys.count, MOST_NAMES);
    table.names = script_alloc(lua, script, keys.count, sizeof *table.names);
    for (size_t i = 0; i < keys.count; i++) {
        if (keys.keys[i].kind != SCRIPT_KEY_TEXT)
            script_raise_at(lua, table.line, "each entry of %s needs a name, as in %s = { name = ... }.", global,
                            global);
        script_push_key(lua, &keys.keys[i]);
        add_in_order(script, &table, ek_arena_text(&script->arena, script_check_name(lua, -1, kind, table.line)));
        lua_pop(lua, 1);
    }
    return table;
}

static void read_strategies(lua_State *lua, script_game *script) {
    script_named_table table = script_push_named_table(lua, script, "strategies", SCRIPT_STRATEGY_NAME);
    ek_own_strategy *strategies = script_alloc(lua, script, table.count, sizeof *strategies);
    for (size_t i = 0; i < table.count; i++) {
        strategies[i].name = table.names[i];
        if (lua_getfield(lua, table.contents, table.names[i]) != LUA_TFUNCTION)
            script_raise_at(lua, table.line, "strategies.%s must be a function(state, options, side, tag), not %s.",
                            table.names[i], script_show(lua, -1).text);
        lua_pop(lua, 1);
    }
    script->game.strategies = strategies;
    script->game.strategy_count = table.count;
}

static void read_hidden(lua_State *lua, script_game *script) {
    int line = script_push_global(lua, "hidden");
    if (!lua_isnil(lua, -1) && !lua_isboolean(lua, -1))
        script_raise_at(lua, line, "hidden must be true or false, not %s.", script_show(lua, -1).text);
    script->game.traits.has_secrets = lua_toboolean(lua, -1);
}

/* A global that nothing reads, with nearly the name of a declaration that is missing, would be silently ignored. */
static void refuse_near_misses(lua_State *lua, const script_game *script) {
    static const struct {
        const char *typed, *meant;
    } slips[] = {{"rule", "rules"},           {"Rules", "rules"},           {"rules_info", "rule_info"},
                 {"ruleinfo", "rule_info"},   {"ruleInfo", "rule_info"},    {"rule_infos", "rule_info"},
                 {"preset", "presets"},       {"Presets", "presets"},       {"strategy", "strategies"},
                 {"strategys", "strategies"}, {"Strategies", "strategies"}, {"outcome", "outcomes"},
                 {"Hidden", "hidden"},        {"hiden", "hidden"}};
    for (size_t i = 0; i < EK_COUNT(slips); i++) {
        size_t mentions = 0;
        script_source_find(&script->source, slips[i].typed, &mentions);
        if (mentions != 1) continue;
        int line = script_push_global(lua, slips[i].typed);
        if (line > 0 && script_push_global(lua, slips[i].meant) == 0)
            script_raise_at(lua, line, "nothing reads the global \"%s\". Did you mean \"%s\"?", slips[i].typed,
                            slips[i].meant);
    }
}

void script_read_declarations(lua_State *lua, script_game *script) {
    int top = lua_gettop(lua);
    refuse_near_misses(lua, script);
    script_read_rules(lua, script);
    read_strategies(lua, script);
    read_hidden(lua, script);
    lua_settop(lua, top);
}
