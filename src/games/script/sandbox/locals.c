/* SCRIPT_SLOT_WATCHED is a flat list of these. */
#include "games/script/sandbox/locals.h"

#include <math.h>

#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/layout.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/vm.h"

enum { WATCHED_FUNCTION, WATCHED_UPVALUE, WATCHED_VALUE, WATCHED_LINE, WATCHED_FIELDS };

typedef struct script_watched {
    const script_raw_slot *variable;
    script_raw_slot frozen;
} script_watched;

static lua_Integer watched_slot(lua_Integer local, int field) { return local * WATCHED_FIELDS + field + 1; }

void script_watch_local(lua_State *lua, int function, int upvalue, int line) {
    script_locals *locals = &script_vm_of(lua)->locals;
    if (locals->count == 0) {
        lua_newtable(lua);
        lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_WATCHED);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_WATCHED);
    int watched = lua_gettop(lua);
    lua_pushinteger(lua, line);
    lua_getupvalue(lua, function, upvalue);
    lua_pushinteger(lua, upvalue);
    lua_pushvalue(lua, function);
    for (int field = 0; field < WATCHED_FIELDS; field++) lua_rawseti(lua, watched, watched_slot(locals->count, field));
    locals->count++;
    lua_pop(lua, 1);
}

/* Pushes the function and the value that its upvalue must keep, and gives the upvalue's number. */
static int push_watched(lua_State *lua, int watched, lua_Integer local) {
    lua_rawgeti(lua, watched, watched_slot(local, WATCHED_UPVALUE));
    int upvalue = (int)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    lua_rawgeti(lua, watched, watched_slot(local, WATCHED_FUNCTION));
    lua_rawgeti(lua, watched, watched_slot(local, WATCHED_VALUE));
    return upvalue;
}

void script_seal_locals(lua_State *lua) {
    script_locals *locals = &script_vm_of(lua)->locals;
    script_watched *located = lua_newuserdatauv(lua, (size_t)locals->count * sizeof *located, 0);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, locals);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_WATCHED);
    int watched = lua_gettop(lua);
    for (lua_Integer local = 0; local < locals->count; local++) {
        int upvalue = push_watched(lua, watched, local);
        const script_raw_slot *variable = script_raw_upvalue(lua, -2, upvalue);
        located[local] = (script_watched){variable, *variable};
        lua_pop(lua, 2);
    }
    locals->watched = located;
    lua_pop(lua, 1);
}

/* Stricter than ==, which takes 1 for 1.0 and 0.0 for -0.0. */
static bool top_two_identical(lua_State *lua) {
    if (lua_isinteger(lua, -1) != lua_isinteger(lua, -2)) return false;
    if (lua_type(lua, -1) != LUA_TNUMBER || lua_type(lua, -2) != LUA_TNUMBER) return lua_rawequal(lua, -1, -2);
    lua_Number a = lua_tonumber(lua, -1), b = lua_tonumber(lua, -2);
    return !signbit(a) == !signbit(b) && (lua_rawequal(lua, -1, -2) || (isnan(a) && isnan(b)));
}

/* The same bits are the same value, since the frozen one is kept alive. */
bool script_locals_pass(lua_State *lua) {
    const script_vm *vm = script_vm_of(lua);
    if (vm->locals.count == 0) return true;
    for (const script_watched *local = vm->locals.watched, *end = local + vm->locals.count; local < end; local++)
        if (local->variable->type != local->frozen.type || local->variable->as.integer != local->frozen.as.integer)
            return false;
    return vm->meter.spent + (uint64_t)vm->locals.count < vm->meter.next_check;
}

void script_check_locals(lua_State *lua) {
    if (script_locals_pass(lua)) return;
    lua_Integer count = script_vm_of(lua)->locals.count;
    script_charge(lua, (uint64_t)count);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_WATCHED);
    int watched = lua_gettop(lua);
    for (lua_Integer local = 0; local < count; local++) {
        int upvalue = push_watched(lua, watched, local);
        const char *name = lua_getupvalue(lua, -2, upvalue);
        if (!top_two_identical(lua)) {
            lua_rawgeti(lua, watched, watched_slot(local, WATCHED_LINE));
            script_raise_at(
                lua, (int)lua_tointeger(lua, -1),
                "only the state may change during play, but \"%s\", a local declared outside setup and turn, "
                "has changed. Keep it in the state, or declare it inside the function.",
                name);
        }
        lua_settop(lua, watched);
    }
    lua_pop(lua, 1);
}

void script_restore_locals(lua_State *lua) {
    const script_vm *vm = script_vm_of(lua);
    if (vm->locals.count == 0) return;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_WATCHED);
    int watched = lua_gettop(lua);
    for (lua_Integer local = 0; local < vm->locals.count; local++) {
        int upvalue = push_watched(lua, watched, local);
        lua_setupvalue(lua, -2, upvalue);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}
