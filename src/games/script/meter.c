/* The limit on a turn's instructions. The count starts afresh each turn and follows from the state and the answers
 * alone, so a script passes or fails alike however it is played. */
#include "evenkeel/text.h"
#include "games/script/vm.h"

enum {
    ARGUMENTS_A_WEIGHT = 64,
    TICK = 1000,           /* instructions between calls of the hook */
    CHECK_INTERVAL = 20000 /* between looks at the clock: about 0.1 ms */
};

/* One instruction copies all of `...`, so those of a function with many count for more. */
static uint64_t argument_weight(lua_State *lua, const lua_Debug *frame) {
    uint64_t weight = 1;
    for (; lua_getlocal(lua, frame, -(int)weight * ARGUMENTS_A_WEIGHT) != NULL; weight *= 2) lua_pop(lua, 1);
    return weight;
}

static void tick(lua_State *lua, lua_Debug *frame) {
    ek_meter *meter = &ek_vm_of(lua)->meter;
    lua_getinfo(lua, "l", frame);
    meter->line = frame->currentline;
    if (meter->overlong) ek_meter_check(lua);
    ek_charge(lua, TICK * ek_meter_weight(meter) * argument_weight(lua, frame));
}

void ek_meter_start(ek_vm *vm) {
    size_t longest = vm->meter.longest_frozen;
    vm->meter = (ek_meter){.next_check = CHECK_INTERVAL, .longest = longest, .longest_frozen = longest};
    lua_sethook(vm->lua, tick, LUA_MASKCOUNT, TICK);
}

void ek_charge(lua_State *lua, uint64_t instructions) {
    ek_meter *meter = &ek_vm_of(lua)->meter;
    meter->spent += instructions <= EK_SCRIPT_MAX_INSTRUCTIONS ? instructions : EK_SCRIPT_MAX_INSTRUCTIONS + 1;
    if (meter->spent >= meter->next_check) ek_meter_check(lua);
}

void ek_meter_check(lua_State *lua) {
    ek_vm *vm = ek_vm_of(lua);
    ek_meter *meter = &vm->meter;
    if (meter->overlong) ek_check_string_size(lua, meter->longest);
    if (meter->spent > EK_SCRIPT_MAX_INSTRUCTIONS)
        EK_RAISE(lua, "the script ran past the limit of %s instructions %s. Look for a loop that never ends.",
                 ek_grouped(EK_SCRIPT_MAX_INSTRUCTIONS).text, vm->play != NULL ? "in one turn" : "while loading");
    meter->next_check = meter->spent + CHECK_INTERVAL;
    if (meter->next_check > EK_SCRIPT_MAX_INSTRUCTIONS) meter->next_check = EK_SCRIPT_MAX_INSTRUCTIONS + 1;
    if (!ek_budget_check(vm->budget, vm->error)) ek_halt(lua, EK_STEP_FAILED);
}

void ek_check_string_size(lua_State *lua, ek_uint128 size) {
    if (size > EK_SCRIPT_MAX_STRING)
        EK_RAISE(lua, "a string is longer than the limit of %d KiB.", EK_SCRIPT_MAX_STRING >> 10);
}
