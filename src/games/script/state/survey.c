#include "games/script/state/survey.h"

#include <string.h>

#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/limits.h"
#include "games/script/sandbox/tables.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/codec.h"

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return (hash ^ hash >> 32) * UINT64_C(0xD6E8FEB86659FD93);
}

static void visit_table(lua_State *lua, int table, int depth, script_survey *survey);

static uint64_t visit_number(lua_State *lua, int index, script_survey *survey) {
    if (lua_isinteger(lua, index)) return (uint64_t)lua_tointeger(lua, index);
    lua_Integer whole = 0;
    lua_Number real = lua_tonumber(lua, index);
    uint64_t word = 0;
    memcpy(&word, &real, sizeof word);
    survey->misfit |= !script_to_whole(lua, index, &whole);
    return mix(word, LUA_TNUMBER);
}

/* Gives a word that stands for the value. `depth` is 0 for a key. */
static uint64_t visit(lua_State *lua, int index, int depth, script_survey *survey) {
    int type = lua_type(lua, index);
    if (type == LUA_TNUMBER) return visit_number(lua, index, survey);
    if (type == LUA_TBOOLEAN) return mix((uint64_t)lua_toboolean(lua, index), LUA_TBOOLEAN);
    if (type == LUA_TTABLE && depth > 0)
        visit_table(lua, index, depth, survey);
    else
        survey->misfit |= type != LUA_TSTRING;
    return mix((uintptr_t)lua_topointer(lua, index), (uint64_t)type);
}

/* The hash is a sum over the entries, so their order does not count. */
static void visit_table(lua_State *lua, int table, int depth, script_survey *survey) {
    if (script_constant_number(lua, table) != 0) return;
    const void *identity = lua_topointer(lua, table);
    if (!script_first_visit(lua, script_vm_of(lua)->codec, identity)) {
        survey->shared = true;
        return;
    }
    if (depth > SCRIPT_MAX_DEPTH) {
        survey->too_deep = true;
        return;
    }
    script_need_stack(lua, 4);
    int key = lua_gettop(lua) + 1;
    uint64_t entries = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1), entries++) {
        uint64_t place = mix(mix(0, (uintptr_t)identity), visit(lua, key, 0, survey));
        uint64_t entry = mix(place, visit(lua, key + 1, depth + 1, survey));
        survey->hash += entry;
    }
    survey->entries += entries;
    script_note_walk(lua, table, entries);
}

script_survey script_take_survey(lua_State *lua, int first, int last) {
    script_survey survey = {0};
    script_walk_start(script_vm_of(lua)->codec);
    for (int index = first; index <= last; index++) visit(lua, index, 1, &survey);
    return survey;
}
