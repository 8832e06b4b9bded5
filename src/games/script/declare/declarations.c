#include "games/script/declare/declarations.h"

#include "games/script/declare/named_table.h"
#include "games/script/declare/names.h"
#include "games/script/declare/rules.h"
#include "games/script/load/program.h"
#include "games/script/load/source.h"
#include "games/script/load/top_level.h"
#include "games/script/play/calls.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/show.h"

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
    script->game.traits.declares_open = lua_isboolean(lua, -1) && !lua_toboolean(lua, -1);
}

static void read_view_and_twin(lua_State *lua, script_game *script) {
    int line = script_push_global(lua, "view");
    if (!lua_isnil(lua, -1) && !lua_isfunction(lua, -1))
        script_raise_at(lua, line, "view must be a function(state, side) that returns what that side can see, not %s.",
                        script_show(lua, -1).text);
    script->game.traits.has_views = lua_isfunction(lua, -1);
    script_push_global(lua, "twin"); /* older scripts may have any use for this name */
    script->game.traits.has_twin = lua_isfunction(lua, -1);
}

static void read_calls_used(script_game *script) {
    static const char *const draws[] = {"roll", "spin", "take", "dice", "dice_sum", "deal", "shuffle"};
    ek_traits *traits = &script->game.traits;
    traits->has_counters = script_may_call(script, NULL, "count");
    traits->has_chance = script_may_call(script, "math", "random");
    for (size_t i = 0; i < EK_COUNT(draws); i++) traits->has_chance |= script_may_call(script, NULL, draws[i]);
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
        script_source_find(&script->source, slips[i].typed, 1, &mentions);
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
    read_view_and_twin(lua, script);
    read_calls_used(script);
    lua_settop(lua, top);
}
