#include "games/script/sandbox/tables.h"

#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/vm.h"

enum { GUARD_CONTENTS = 1, GUARD_NUMBER, GUARD_FIRST_MEMO };

void script_guard(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    int on_write = lua_gettop(lua), guard = on_write + 1, contents = on_write + 2;
    script_need_stack(lua, 6);
    lua_createtable(lua, GUARD_NUMBER + SCRIPT_MEMO_COUNT, 2);
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, index);) {
        script_meter_pace(lua);
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, contents);
        lua_pushvalue(lua, -1);
        lua_pushnil(lua);
        lua_rawset(lua, index);
    }
    lua_pushvalue(lua, contents);
    lua_rawseti(lua, guard, GUARD_CONTENTS);
    lua_setfield(lua, guard, "__index");
    lua_pushvalue(lua, on_write);
    lua_setfield(lua, guard, "__newindex");
    lua_setmetatable(lua, index);
    lua_pop(lua, 1);
}

int script_push_contents(lua_State *lua, int index) {
    if (lua_getmetatable(lua, index)) {
        lua_rawgeti(lua, -1, GUARD_CONTENTS);
        lua_replace(lua, -2);
    } else {
        lua_pushvalue(lua, index);
    }
    return lua_gettop(lua);
}

lua_Integer script_constant_number(lua_State *lua, int index) {
    if (!lua_istable(lua, index) || !lua_getmetatable(lua, index)) return 0;
    lua_rawgeti(lua, -1, GUARD_NUMBER);
    lua_Integer number = lua_tointeger(lua, -1);
    lua_pop(lua, 2);
    return number;
}

void script_set_constant_number(lua_State *lua, int index, lua_Integer number) {
    lua_getmetatable(lua, index);
    lua_pushinteger(lua, number);
    lua_rawseti(lua, -2, GUARD_NUMBER);
    lua_pop(lua, 1);
}

bool script_push_memo(lua_State *lua, int index, script_memo memo) {
    if (!lua_getmetatable(lua, index)) return false;
    if (lua_rawgeti(lua, -1, GUARD_FIRST_MEMO + memo) == LUA_TNIL) {
        lua_pop(lua, 2);
        return false;
    }
    lua_replace(lua, -2);
    return true;
}

void script_keep_memo(lua_State *lua, int index, script_memo memo) {
    if (!script_vm_of(lua)->frozen || !lua_getmetatable(lua, index)) return;
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, GUARD_FIRST_MEMO + memo);
    lua_pop(lua, 1);
}

/* Lua shrinks a table only when a new key finds no room. So keys that no script can have are added and removed until
 * that happens. They come in pairs that Lua hashes alike, each of which uses up a slot that was never filled. */
static void shrink(lua_State *lua, int contents) {
    const script_heap *heap = &script_vm_of(lua)->heap;
    script_need_stack(lua, 2);
    unsigned allocations = heap->allocations;
    for (uint64_t pair = 1; heap->allocations == allocations && pair < heap->used / sizeof(lua_Number); pair++) {
        for (uint64_t step = 0; step < 4; step++) {
            step < 2 ? lua_pushboolean(lua, true) : lua_pushnil(lua);
            // NOLINTNEXTLINE(performance-no-int-to-ptr): it is only a key
            lua_rawsetp(lua, contents, (const void *)(uintptr_t)(pair + (step % 2 << 32)));
        }
    }
}

/* The walks are picked by a hash of their number, so that a loop over several tables comes to each. A table with many
 * entries is left alone: a turn cannot afford to walk it often, and the new keys might double its size. */
void script_note_walk(lua_State *lua, int contents, uint64_t entries) {
    enum { WALKS_PER_SHRINKING = 64, MANY_ENTRIES = 1 << 15, BYTES_PER_ENTRY = 256 };
    script_vm *vm = script_vm_of(lua);
    if (++vm->meter.walks < WALKS_PER_SHRINKING) return;
    uint64_t hash = vm->meter.walks * UINT64_C(0x9E3779B97F4A7C15);
    if ((hash ^ hash >> 32) * UINT64_C(0xD6E8FEB86659FD93) > UINT64_MAX / WALKS_PER_SHRINKING) return;
    if (entries < MANY_ENTRIES && (entries + 1) * BYTES_PER_ENTRY < SCRIPT_MAX_HEAP - vm->heap.used)
        shrink(lua, contents);
}

/* Lua's own search starts from the table's capacity, which differs between a state that grew in play and the same state
 * loaded. This one always starts from 1. */
lua_Integer script_probe_length(lua_State *lua, int table) {
    enum { SHORT_LIST = 32 }; /* the stack has room for the items looked at in a list this long */
    if (lua_rawgeti(lua, table, 1) == LUA_TNIL) {
        if (!lua_getmetatable(lua, table)) return 0;
        lua_rawgeti(lua, -1, GUARD_CONTENTS);
        table = lua_gettop(lua);
        if (lua_rawgeti(lua, table, 1) == LUA_TNIL) return 0;
    }
    lua_Integer present = 1, absent = 2;
    while (lua_rawgeti(lua, table, absent) != LUA_TNIL) {
        present = absent;
        if (absent == LUA_MAXINTEGER) break;
        if (absent == SHORT_LIST) script_need_stack(lua, 2 * 64);
        absent = absent > LUA_MAXINTEGER / 2 ? LUA_MAXINTEGER : absent * 2;
    }
    while (absent - present > 1) {
        lua_Integer middle = present + (absent - present) / 2;
        if (lua_rawgeti(lua, table, middle) != LUA_TNIL)
            present = middle;
        else
            absent = middle;
    }
    return present;
}

lua_Integer script_length(lua_State *lua, int table) {
    int top = lua_gettop(lua);
    lua_Integer length = script_probe_length(lua, table);
    lua_settop(lua, top);
    return length;
}

lua_Integer script_list_length(lua_State *lua, int contents) {
    lua_Integer count = 0, highest = 0;
    for (lua_pushnil(lua); lua_next(lua, contents); count++) {
        lua_pop(lua, 1);
        lua_Integer position = lua_isinteger(lua, -1) ? lua_tointeger(lua, -1) : 0;
        if (position < 1) {
            lua_pop(lua, 1);
            return -1;
        }
        if (position > highest) highest = position;
    }
    script_note_walk(lua, contents, (uint64_t)count);
    return highest == count ? count : -1;
}

bool script_to_whole(lua_State *lua, int index, lua_Integer *number) {
    int whole = 0;
    *number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &whole) : 0;
    return whole;
}
