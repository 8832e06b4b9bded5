/* A script under one set of rules: its sides and outcomes, and the interpreters that its tables share. */
#include "base/text.h"
#include "games/script/constants.h"
#include "games/script/convert.h"
#include "games/script/loader.h"
#include "games/script/show.h"
#include "games/script/state.h"

/* Adds the names in the list on top of the stack. */
static void add_outcomes(lua_State *lua, ek_setup *setup, script_name_kind kind, int line) {
    bool are_sides = kind == SCRIPT_SIDE_NAME;
    const char *global = are_sides ? "sides" : "outcomes";
    int most = are_sides ? EK_MAX_SIDES : SCRIPT_MAX_OWN_OUTCOMES, declared = lua_gettop(lua);
    lua_Integer count = lua_istable(lua, declared) ? script_list_length(lua, script_push_contents(lua, declared)) : -1;
    if (count < 0)
        script_raise_at(lua, line, "%s must be a list of names, such as { \"first\", \"second\" }%s, not %s.", global,
                        are_sides ? ", or a function that returns one" : "", script_show(lua, declared).text);
    if (count < are_sides || count > most)
        script_raise_at(lua, line, "%s has %lld names; it may have %d to %d.", global, count, are_sides, most);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, declared + 1, i);
        const char *name = script_check_name(lua, -1, kind, line);
        for (size_t other = 0; other < setup->outcome_count; other++)
            if (ek_name_matches(name, setup->outcomes[other]))
                script_raise_at(lua, line,
                                "\"%s\" in %s clashes with \"%s\": each side and outcome needs its own name.", name,
                                global, setup->outcomes[other]);
        setup->outcomes[setup->outcome_count++] = ek_arena_text(&setup->arena, name);
        lua_pop(lua, 1);
    }
}

void script_read_outcomes(lua_State *lua, ek_setup *setup) {
    int line = script_push_global(lua, "sides");
    if (lua_isnil(lua, -1))
        script_raise_at(lua, line,
                        "The script needs a global list of sides, such as sides = { \"first\", \"second\" }.");
    if (lua_isfunction(lua, -1)) {
        script_push_global(lua, "rules");
        lua_call(lua, 1, 1);
        script_check_locals(lua);
    }
    add_outcomes(lua, setup, SCRIPT_SIDE_NAME, line);
    setup->side_count = setup->outcome_count;
    setup->outcomes[setup->outcome_count++] = "draw";
    line = script_push_global(lua, "outcomes");
    if (!lua_isnil(lua, -1)) add_outcomes(lua, setup, SCRIPT_OUTCOME_NAME, line);
}

/* A report names the rules that were played, so the script must have ended up with exactly those. */
static void check_rules_stand(lua_State *lua, ek_setup *setup) {
    int line = script_push_global(lua, "rules"), rules = lua_gettop(lua);
    script_converter converter = script_converter_open(&setup->arena);
    EK_EACH (wanted, setup->rules) {
        const ek_value *found = NULL;
        if (lua_istable(lua, rules) && lua_getfield(lua, rules, wanted->name) != LUA_TNIL)
            found = script_convert(lua, -1, &converter, NULL, NULL);
        lua_settop(lua, rules);
        if (setup->arena.failed) return;
        if (found == NULL || !script_converted_equals(found, wanted))
            script_raise_at(
                lua, line,
                "the script's top level changes rules.%s after rules is assigned, or works it out from another "
                "rule. Give each rule a plain default, and keep what follows from the rules in a local.",
                wanted->name);
    }
}

static void check_hidden_stands(lua_State *lua, const ek_game *game) {
    int line = script_push_global(lua, "hidden");
    if (lua_toboolean(lua, -1) != game->traits.has_secrets)
        script_raise_at(lua, line, "hidden may not depend on the rules. Set it to true if any rules have secrets.");
}

static void keep_strategies(lua_State *lua, const ek_game *game) {
    int line = script_push_global(lua, "strategies"), declared = lua_gettop(lua);
    lua_createtable(lua, (int)game->strategy_count, 0);
    for (size_t i = 0; i < game->strategy_count; i++) {
        const char *name = game->strategies[i].name;
        if (!lua_istable(lua, declared) || lua_getfield(lua, declared, name) != LUA_TFUNCTION)
            script_raise_at(lua, line, "the strategy \"%s\" is missing under these rules; declare it for all of them.",
                            name);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STRATEGIES);
}

static int prepare_to_play(lua_State *lua) {
    const ek_setup *setup = lua_touserdata(lua, 1);
    script_run_top_level(lua, script_game_of(setup), setup->rules);
    keep_strategies(lua, setup->game);
    script_codec_open(lua);
    return 0;
}

static int finish_setup(lua_State *lua) {
    ek_setup *setup = lua_touserdata(lua, 1);
    check_rules_stand(lua, setup);
    check_hidden_stands(lua, setup->game);
    script_read_outcomes(lua, setup);
    return 0;
}

script_vm *script_borrow_vm(const ek_setup *setup, const ek_budget *budget, ek_error *error) {
    _Atomic(script_vm *) *spares = ((const script_setup *)setup)->spares;
    for (size_t i = 0; i < SCRIPT_SPARE_INTERPRETERS; i++) {
        script_vm *vm = atomic_exchange(&spares[i], NULL);
        if (vm == NULL) continue;
        vm->budget = budget;
        return vm;
    }
    script_vm *vm = script_vm_new(&script_game_of(setup)->source, budget, error);
    if (vm != NULL && script_vm_run(vm, prepare_to_play, (void *)setup, error) == EK_STEP_PLAYING) return vm;
    script_vm_free(vm);
    return NULL;
}

void script_give_back_vm(const ek_setup *setup, script_vm *vm) {
    _Atomic(script_vm *) *spares = ((const script_setup *)setup)->spares;
    script_heap_trim(vm);
    vm->budget = NULL;
    for (size_t i = 0; i < SCRIPT_SPARE_INTERPRETERS; i++) {
        script_vm *empty = NULL;
        if (atomic_compare_exchange_strong(&spares[i], &empty, vm)) return;
    }
    script_vm_free(vm);
}

static bool holds_null(const ek_value *value) {
    EK_EACH (child, value)
        if (holds_null(child)) return true;
    return value->kind == EK_NULL;
}

static bool check_no_nulls(const ek_value *rules, ek_arena *arena, ek_error *error) {
    EK_EACH (rule, rules)
        if (holds_null(rule))
            return ek_fail(error, EK_BAD_REQUEST, ek_arena_format(arena, "rules.%s", rule->name),
                           "%s holds a null, which a Lua table cannot. Leave it out, or use false.", rule->name);
    return true;
}

bool script_open_setup(ek_setup *setup, ek_value *rules, const ek_budget *budget, ek_error *error) {
    const script_game *script = script_game_of(setup);
    _Atomic(script_vm *) *spares = ek_arena_alloc(&setup->arena, SCRIPT_SPARE_INTERPRETERS, sizeof *spares);
    if (spares == NULL) return ek_fail_memory(error);
    ((script_setup *)setup)->spares = spares;
    script_vm *vm = check_no_nulls(rules, &setup->arena, error) ? script_borrow_vm(setup, budget, error) : NULL;
    if (vm == NULL || script_vm_run(vm, finish_setup, setup, error) != EK_STEP_PLAYING) {
        script_vm_free(vm);
        return false;
    }
    script_give_back_vm(setup, vm);
    setup->choosers = (1U << setup->side_count) - 1;
    setup->choiceless =
        !script_source_mentions(&script->source, "choose") && !script_source_reaches_globals(&script->source);
    setup->more_measures = true;
    return true;
}

void script_close_setup(ek_setup *setup) {
    for (size_t i = 0; i < SCRIPT_SPARE_INTERPRETERS; i++) script_vm_free(((script_setup *)setup)->spares[i]);
}
