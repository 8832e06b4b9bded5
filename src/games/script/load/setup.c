#include "games/script/load/setup.h"

#include <string.h>

#include "base/text/text.h"
#include "games/script/declare/outcomes.h"
#include "games/script/load/interpreters.h"
#include "games/script/load/program.h"
#include "games/script/load/source.h"
#include "games/script/load/top_level.h"
#include "games/script/load/usage.h"
#include "games/script/play/samples.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/convert.h"

/* A report names the rules that were played, so the script must have ended up with exactly those. */
static void check_rules_stand(lua_State *lua, ek_setup *setup) {
    int line = script_push_global(lua, "rules"), rules = lua_gettop(lua);
    EK_EACH (wanted, setup->rules) {
        bool stands = lua_istable(lua, rules) && lua_getfield(lua, rules, wanted->name) != LUA_TNIL &&
                      script_equals_value(lua, -1, wanted);
        lua_settop(lua, rules);
        if (!stands)
            script_raise_at(
                lua, line,
                "the script's top level changes rules.%s after rules is assigned, or works it out from another "
                "rule. Give each rule a plain default, fill a table before it goes into rules, and keep what follows "
                "from the rules in a local.",
                wanted->name);
    }
}

static void check_hidden_stands(lua_State *lua, const ek_game *game) {
    int line = script_push_global(lua, "hidden");
    if (lua_toboolean(lua, -1) != game->traits.has_secrets)
        script_raise_at(lua, line, "hidden may not depend on the rules. Set it to true if any rules have secrets.");
}

static int finish_setup(lua_State *lua) {
    ek_setup *setup = lua_touserdata(lua, 1);
    check_rules_stand(lua, setup);
    check_hidden_stands(lua, setup->game);
    script_read_outcomes(lua, setup);
    return 0;
}

static bool holds_null(const ek_value *value) {
    EK_EACH (child, value)
        if (holds_null(child)) return true;
    return value->kind == EK_NULL;
}

static bool is_too_deep(const ek_value *value, int depth) {
    EK_EACH (child, value)
        if (is_too_deep(child, depth + 1)) return true;
    return value->kind >= EK_LIST && depth > SCRIPT_MAX_DEPTH;
}

static bool check_rules_fit(const ek_value *rules, ek_arena *arena, ek_error *error) {
    EK_EACH (rule, rules) {
        if (holds_null(rule))
            return ek_fail(error, EK_BAD_REQUEST, ek_arena_format(arena, "rules.%s", rule->name),
                           "%s holds a null, which a Lua table cannot. Leave it out, or use false.", rule->name);
        if (is_too_deep(rule, 1))
            return ek_fail(error, EK_BAD_REQUEST, ek_arena_format(arena, "rules.%s", rule->name),
                           "%s has tables nested more than %d deep, which is the limit.", rule->name, SCRIPT_MAX_DEPTH);
    }
    return true;
}

/* Known only where every use of `choose` has its side written out. */
static unsigned find_idle_sides(const ek_setup *setup) {
    const script_game *script = script_game_of(setup);
    if (script_source_reaches_globals(&script->source)) return 0;
    unsigned idle = setup->choosers;
    for (const script_use *use = script->usage.uses; use < script->usage.uses + script->usage.count; use++) {
        if (use->owner != NULL || strcmp(use->name, "choose") != 0) continue;
        if (use->first_argument == NULL) return 0;
        for (size_t side = 0; side < setup->side_count; side++)
            if (strcmp(setup->outcomes[side], use->first_argument) == 0) idle &= ~(1U << side);
    }
    return idle;
}

bool script_open_setup(ek_setup *setup, ek_value *rules, const ek_budget *budget, ek_error *error) {
    const script_game *script = script_game_of(setup);
    if (!script_open_interpreters(setup, error)) return false;
    script_vm *vm = check_rules_fit(rules, &setup->arena, error) ? script_borrow_vm(setup, budget, error) : NULL;
    if (vm == NULL || script_vm_run(vm, finish_setup, setup, error) != EK_STEP_PLAYING) {
        script_vm_free(vm);
        return false;
    }
    script_give_back_vm(setup, vm);
    setup->choosers = (1U << setup->side_count) - 1;
    setup->choiceless =
        !script_source_mentions(&script->source, "choose") && !script_source_reaches_globals(&script->source);
    setup->idle_sides = find_idle_sides(setup);
    setup->more_measures = true;
    if (!setup->game->traits.has_views || script_try_views(setup, budget, error)) return true;
    script_close_interpreters(setup);
    return false;
}

void script_close_setup(ek_setup *setup) { script_close_interpreters(setup); }
