/* SCRIPT_SLOT_WATCHED is a flat list of these. */
#include "games/script/sandbox/locals.h"

#include <math.h>

#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/vm.h"

enum { WATCHED_FUNCTION, WATCHED_UPVALUE, WATCHED_VALUE, WATCHED_LINE, WATCHED_FIELDS };

static lua_Integer watched_slot(lua_Integer local, int field) { return local * WATCHED_FIELDS + field + 1; }

void script_watch_local(lua_State *lua, int function, int upvalue, int line) {
    script_vm *vm = script_vm_of(lua);
    if (vm->watched_count == 0) {
        lua_newtable(lua);
        lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_WATCHED);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_WATCHED);
    int watched = lua_gettop(lua);
    lua_pushinteger(lua, line);
    lua_getupvalue(lua, function, upvalue);
    lua_pushinteger(lua, upvalue);
    lua_pushvalue(lua, function);
    for (int field = 0; field < WATCHED_FIELDS; field++)
        lua_rawseti(lua, watched, watched_slot(vm->watched_count, field));
    vm->watched_count++;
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

/* Stricter than ==, which takes 1 for 1.0 and 0.0 for -0.0. */
static bool top_two_identical(lua_State *lua) {
    if (lua_isinteger(lua, -1) != lua_isinteger(lua, -2)) return false;
    if (lua_type(lua, -1) != LUA_TNUMBER || lua_type(lua, -2) != LUA_TNUMBER) return lua_rawequal(lua, -1, -2);
    lua_Number a = lua_tonumber(lua, -1), b = lua_tonumber(lua, -2);
    return !signbit(a) == !signbit(b) && (lua_rawequal(lua, -1, -2) || (isnan(a) && isnan(b)));
}

void script_check_locals(lua_State *lua) {
    lua_Integer count = script_vm_of(lua)->watched_count;
    if (count == 0) return;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_WATCHED);
    int watched = lua_gettop(lua);
    for (lua_Integer local = 0; local < count; local++) {
        script_meter_pace(lua);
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
    if (vm->watched_count == 0) return;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_WATCHED);
    int watched = lua_gettop(lua);
    for (lua_Integer local = 0; local < vm->watched_count; local++) {
        int upvalue = push_watched(lua, watched, local);
        lua_setupvalue(lua, -2, upvalue);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}
