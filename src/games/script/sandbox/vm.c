#include "games/script/sandbox/vm.h"

#include <stdlib.h>

#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/meter.h"

enum { HANDLER = 1 }; /* the one value that stays on the stack between runs */

/* Lua calls this where an error is raised, while the line can still be found. */
static int handle_error(lua_State *lua) {
    script_vm *vm = script_vm_of(lua);
    if (vm->outcome != EK_STEP_PLAYING) return 1;
    vm->outcome = EK_STEP_FAILED;
    const char *message = lua_type(lua, 1) == LUA_TSTRING ? lua_tostring(lua, 1) : "an error without a message";
    script_fail_lua(vm->error, script_current_line(lua), message);
    return 1;
}

/* Filled in order, the slots lie in the registry's array, where they are quickest. */
static int prepare(lua_State *lua) {
    for (int slot = LUA_RIDX_LAST + 1; slot <= SCRIPT_SLOT_LAST; slot++) {
        lua_pushboolean(lua, false);
        lua_rawseti(lua, LUA_REGISTRYINDEX, slot);
    }
    return 0;
}

script_vm *script_vm_new(const ek_budget *budget, ek_error *error) {
    script_vm *vm = calloc(1, sizeof *vm);
    if (vm == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    vm->budget = budget;
    vm->error = error;
    vm->heap.account = ek_account_open(budget, SIZE_MAX, "The script");
    vm->lua = lua_newstate(script_heap_allocate, vm);
    if (vm->lua == NULL) {
        script_heap_fail(&vm->heap, vm->meter.line, vm->error);
    } else {
        *(script_vm **)lua_getextraspace(vm->lua) = vm;
        lua_pushcfunction(vm->lua, handle_error);
        if (script_vm_run(vm, prepare, NULL, error) == EK_STEP_PLAYING) return vm;
    }
    script_vm_free(vm);
    return NULL;
}

void script_vm_free(script_vm *vm) {
    if (vm == NULL) return;
    if (vm->lua != NULL) lua_close(vm->lua);
    script_heap_close(&vm->heap);
    free(vm);
}

ek_step script_vm_run(script_vm *vm, lua_CFunction work, void *context, ek_error *error) {
    lua_State *lua = vm->lua;
    vm->error = error;
    vm->outcome = EK_STEP_PLAYING;
    vm->heap.refusals = 0;
    vm->traversing = false;
    script_meter_start(lua);
    lua_pushcfunction(lua, work);
    lua_pushlightuserdata(lua, context);
    int status = lua_pcall(lua, 1, 0, HANDLER);
    if (status == LUA_OK) return EK_STEP_PLAYING;
    lua_settop(lua, HANDLER);
    if (vm->outcome != EK_STEP_PLAYING) return vm->outcome;
    if (status == LUA_ERRMEM)
        script_heap_fail(&vm->heap, vm->meter.line, vm->error);
    else
        script_fail_lua(vm->error, vm->meter.line, "stack overflow");
    return EK_STEP_FAILED;
}

bool script_vm_call_within(script_vm *vm, int arguments, ek_error *error) {
    lua_State *lua = vm->lua;
    ek_error *outer = vm->error;
    int handler = lua_gettop(lua) - arguments;
    lua_pushcfunction(lua, handle_error);
    lua_insert(lua, handler);
    vm->error = error;
    int status = lua_pcall(lua, arguments, 0, handler);
    if (status != LUA_OK && vm->outcome == EK_STEP_PLAYING) script_heap_fail(&vm->heap, vm->meter.line, vm->error);
    lua_settop(lua, handler - 1);
    vm->error = outer;
    vm->outcome = EK_STEP_PLAYING;
    return status == LUA_OK;
}
