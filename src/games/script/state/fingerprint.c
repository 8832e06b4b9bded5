#include "games/script/state/fingerprint.h"

#include <string.h>

#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/layout.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/codec.h"

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return (hash ^ hash >> 32) * UINT64_C(0xD6E8FEB86659FD93);
}

static uint64_t mix_value(lua_State *lua, uint64_t hash, int index) {
    if (lua_isinteger(lua, index)) return mix(hash, (uint64_t)lua_tointeger(lua, index));
    int type = lua_type(lua, index);
    uint64_t word = type == LUA_TBOOLEAN ? (uint64_t)lua_toboolean(lua, index) : (uintptr_t)lua_topointer(lua, index);
    if (type == LUA_TNUMBER) {
        lua_Number real = lua_tonumber(lua, index);
        memcpy(&word, &real, sizeof word);
    }
    return mix(mix(hash, (uint64_t)type), word);
}

/* A sum over the entries, so their order does not count. */
static uint64_t fingerprint_of(lua_State *lua, int index, int depth) {
    if (!lua_istable(lua, index) || !script_first_visit(lua, script_vm_of(lua)->codec, script_raw_table_at(lua, index)))
        return 0;
    if (depth > SCRIPT_MAX_DEPTH)
        SCRIPT_RAISE(lua, "a strategy is given tables nested more than %d deep.", SCRIPT_MAX_DEPTH);
    script_need_stack(lua, 4);
    script_charge_walk(lua, index);
    uint64_t table = mix(0, (uintptr_t)lua_topointer(lua, index)), sum = 0, entries = 0;
    int key = lua_gettop(lua) + 1;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1), entries++)
        sum += mix_value(lua, mix_value(lua, table, key), key + 1) + fingerprint_of(lua, key + 1, depth + 1);
    script_charge(lua, entries);
    return sum;
}

uint64_t script_fingerprint(lua_State *lua, int first, int last) {
    script_walk_start(script_vm_of(lua)->codec);
    uint64_t sum = 0;
    for (int index = first; index <= last; index++) sum += fingerprint_of(lua, index, 1);
    return sum;
}
