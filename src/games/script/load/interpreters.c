#include "games/script/load/interpreters.h"

#include "games/script/diagnose/explain.h"
#include "games/script/load/program.h"
#include "games/script/load/top_level.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/codec.h"

enum { SPARE_INTERPRETERS = 16 };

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

static void keep_view_and_twin(lua_State *lua, const ek_game *game) {
    int line = script_push_global(lua, "view");
    if (game->traits.has_views ? !lua_isfunction(lua, -1) : !lua_isnil(lua, -1))
        script_raise_at(lua, line,
                        "view may not depend on the rules. Declare it for all of them; it may return the whole state.");
    if (game->traits.has_views) lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_VIEW);
    if (script_push_global(lua, "twin") > 0 && !lua_isnil(lua, -1))
        lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_TWIN);
}

static int prepare_to_play(lua_State *lua) {
    const ek_setup *setup = lua_touserdata(lua, 1);
    script_run_top_level(lua, script_game_of(setup), setup->rules);
    keep_strategies(lua, setup->game);
    keep_view_and_twin(lua, setup->game);
    script_codec_open(lua, &script_game_of(setup)->source);
    return 0;
}

script_vm *script_borrow_vm(const ek_setup *setup, const ek_budget *budget, ek_error *error) {
    _Atomic(script_vm *) *spares = ((const script_setup *)setup)->spares;
    for (size_t i = 0; i < SPARE_INTERPRETERS; i++) {
        script_vm *vm = atomic_exchange(&spares[i], NULL);
        if (vm == NULL) continue;
        vm->budget = budget;
        return vm;
    }
    script_vm *vm = script_vm_new(budget, error);
    if (vm != NULL && script_vm_run(vm, prepare_to_play, (void *)setup, error) == EK_STEP_PLAYING) return vm;
    if (vm != NULL) script_explain_fault(vm, script_game_of(setup), error);
    script_vm_free(vm);
    return NULL;
}

void script_give_back_vm(const ek_setup *setup, script_vm *vm) {
    _Atomic(script_vm *) *spares = ((const script_setup *)setup)->spares;
    script_heap_trim(vm->lua);
    vm->budget = NULL;
    for (size_t i = 0; i < SPARE_INTERPRETERS; i++) {
        script_vm *empty = NULL;
        if (atomic_compare_exchange_strong(&spares[i], &empty, vm)) return;
    }
    script_vm_free(vm);
}

bool script_open_interpreters(ek_setup *setup, ek_error *error) {
    _Atomic(script_vm *) *spares = ek_arena_alloc(&setup->arena, SPARE_INTERPRETERS, sizeof *spares);
    ((script_setup *)setup)->spares = spares;
    return spares != NULL || ek_fail_memory(error);
}

void script_close_interpreters(ek_setup *setup) {
    for (size_t i = 0; i < SPARE_INTERPRETERS; i++) script_vm_free(((script_setup *)setup)->spares[i]);
}
