#include "games/script/sandbox/meter.h"

#include "base/text/text.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/vm.h"

enum {
    ARGUMENTS_PER_WEIGHT = 64,
    BYTES_PER_INSTRUCTION = 16, /* of a string that is made */
    STEPS_PER_CHECK = 1024,
    LONGEST_EXACT_RUN = 100 * 1000,
    TICK = 1000,           /* instructions between calls of the hook */
    CHECK_INTERVAL = 20000 /* between looks at the clock: about 0.1 ms */
};

/* Walking a table that has been emptied takes time for which no instruction is counted, but only a large heap holds
 * one. */
static uint64_t check_interval(const script_vm *vm) {
    return vm->heap.used > EK_MIB ? CHECK_INTERVAL / 100 : CHECK_INTERVAL;
}

/* One instruction copies all of `...`, so those of a function with many count for more. */
static uint64_t argument_weight(lua_State *lua, const lua_Debug *frame) {
    uint64_t weight = 1;
    for (; lua_getlocal(lua, frame, -(int)weight * ARGUMENTS_PER_WEIGHT) != NULL; weight *= 2) lua_pop(lua, 1);
    return weight;
}

static void tick(lua_State *lua, lua_Debug *frame) {
    script_meter *meter = &script_vm_of(lua)->meter;
    lua_getinfo(lua, "l", frame);
    meter->line = frame->currentline;
    if (meter->overlong) script_meter_check(lua);
    script_charge(lua, (uint64_t)lua_gethookcount(lua) * script_meter_weight(meter) * argument_weight(lua, frame));
}

/* For every instruction of a run that is only measured, so it does no more than count. */
static void tick_exactly(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    script_meter *meter = &script_vm_of(lua)->meter;
    if (meter->overlong) script_meter_check(lua);
    if (meter->spent > LONGEST_EXACT_RUN) lua_sethook(lua, tick, LUA_MASKCOUNT, TICK);
    script_charge(lua, script_meter_weight(meter));
}

void script_meter_start(lua_State *lua) {
    script_vm *vm = script_vm_of(lua);
    size_t longest = vm->meter.longest_frozen;
    vm->meter = (script_meter){
        .next_check = check_interval(vm), .longest = longest, .longest_frozen = longest, .exact = vm->meter.exact};
    lua_sethook(lua, vm->meter.exact ? tick_exactly : tick, LUA_MASKCOUNT, vm->meter.exact ? 1 : TICK);
}

script_meter script_meter_suspend(lua_State *lua) {
    script_meter *meter = &script_vm_of(lua)->meter, suspended = *meter;
    meter->spent = 0;
    meter->next_check = suspended.next_check > suspended.spent ? suspended.next_check - suspended.spent : 0;
    return suspended;
}

/* The work in between still brings the next look at the clock nearer. */
void script_meter_resume(lua_State *lua, const script_meter *suspended) {
    script_meter *meter = &script_vm_of(lua)->meter;
    uint64_t next_check = suspended->spent + (meter->next_check > meter->spent ? meter->next_check - meter->spent : 0);
    *meter = *suspended;
    if (next_check < meter->next_check) meter->next_check = next_check;
}

/* An overlong string is let through and refused at the next instruction, where the line is known. */
void script_meter_note_string(lua_State *lua, size_t length) {
    script_meter *meter = &script_vm_of(lua)->meter;
    meter->spent += length / BYTES_PER_INSTRUCTION;
    if (length > meter->longest) meter->longest = length;
    if (length <= SCRIPT_MAX_STRING) return;
    meter->overlong = true;
    lua_sethook(lua, lua_gethook(lua), LUA_MASKCOUNT, 1);
}

void script_charge(lua_State *lua, uint64_t instructions) {
    script_meter *meter = &script_vm_of(lua)->meter;
    meter->spent += instructions <= SCRIPT_MAX_INSTRUCTIONS ? instructions : SCRIPT_MAX_INSTRUCTIONS + 1;
    if (meter->spent >= meter->next_check) script_meter_check(lua);
}

void script_meter_pace(lua_State *lua) {
    if (++script_vm_of(lua)->meter.steps % STEPS_PER_CHECK == 0) script_meter_check(lua);
}

void script_meter_check(lua_State *lua) {
    script_vm *vm = script_vm_of(lua);
    script_meter *meter = &vm->meter;
    if (meter->overlong) script_check_string_size(lua, meter->longest);
    if (meter->spent > SCRIPT_MAX_INSTRUCTIONS)
        SCRIPT_RAISE(lua, "the script ran past the limit of %s instructions %s. Look for a loop that never ends.",
                     ek_grouped(SCRIPT_MAX_INSTRUCTIONS).text, vm->play != NULL ? "in one turn" : "while loading");
    meter->next_check = meter->spent + check_interval(vm);
    if (meter->next_check > SCRIPT_MAX_INSTRUCTIONS) meter->next_check = SCRIPT_MAX_INSTRUCTIONS + 1;
    if (!ek_budget_check(vm->budget, vm->error)) script_halt(lua, EK_STEP_FAILED);
}

void script_check_string_size(lua_State *lua, ek_uint128 size) {
    if (size > SCRIPT_MAX_STRING)
        SCRIPT_RAISE(lua, "a string is longer than the limit of %d KiB.", SCRIPT_MAX_STRING >> 10);
}
