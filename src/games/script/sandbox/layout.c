#include "games/script/sandbox/layout.h"

#include <lauxlib.h>
#include <string.h>

#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/vm.h"

static const char long_text[] = "more than the 40 bytes of Lua's short strings";

enum { SAMPLE_ITEMS = 5, SAMPLE_INTEGER = -7 };

/* { SAMPLE_INTEGER, 0.5, false, long_text, itself, key = true }, as its own metatable. */
static void push_sample(lua_State *lua) {
    lua_createtable(lua, SAMPLE_ITEMS, 1);
    int sample = lua_gettop(lua);
    lua_pushinteger(lua, SAMPLE_INTEGER);
    lua_pushnumber(lua, 0.5);
    lua_pushboolean(lua, false);
    lua_pushstring(lua, long_text);
    lua_pushvalue(lua, sample);
    for (int item = SAMPLE_ITEMS; item > 0; item--) lua_rawseti(lua, sample, item);
    lua_pushboolean(lua, true);
    lua_setfield(lua, sample, "key");
    lua_pushvalue(lua, sample);
    lua_setmetatable(lua, sample);
}

static bool spells(const script_raw_string *string, const char *text) {
    return script_raw_length(string) == strlen(text) && memcmp(string->text, text, strlen(text)) == 0;
}

/* No pointer is followed until the fields around it have proved right. */
static bool reads_as_sample(const script_raw_table *table) {
    if (table->type != LUA_TTABLE || table->metatable != table) return false;
    if (script_raw_array_size(table) != SAMPLE_ITEMS || script_raw_node_count(table) != 1) return false;
    const script_raw_slot *items = table->array;
    const script_raw_node *node = table->nodes;
    return items[0].type == SCRIPT_IS_INTEGER && items[0].as.integer == SAMPLE_INTEGER &&
           items[1].type == SCRIPT_IS_REAL && items[1].as.real == 0.5 && items[2].type == SCRIPT_IS_FALSE &&
           items[3].type == SCRIPT_IS_LONG_STRING && spells(items[3].as.string, long_text) &&
           items[4].type == SCRIPT_IS_TABLE && items[4].as.table == table && node->value.type == SCRIPT_IS_TRUE &&
           node->key.type == SCRIPT_IS_SHORT_STRING && spells(node->key.as.string, "key");
}

/* Of the table on top of the stack. */
static bool reads_as_upvalue(lua_State *lua) {
    if (luaL_loadstring(lua, "") != LUA_OK) script_raise_memory(lua);
    lua_pushvalue(lua, -2);
    lua_setupvalue(lua, -2, 1);
    const script_raw_slot *slot = script_raw_upvalue(lua, -1, 1);
    bool same = slot->type == SCRIPT_IS_TABLE && slot->as.table == script_raw_table_at(lua, -2);
    lua_pop(lua, 1);
    return same;
}

void script_check_layout(lua_State *lua) {
    push_sample(lua);
    if (!reads_as_sample(script_raw_table_at(lua, -1)) || !reads_as_upvalue(lua)) {
        ek_fail(script_vm_of(lua)->error, EK_INTERNAL, NULL,
                "This Lua library lays out its tables in an unknown way. Build with an unmodified Lua 5.4.");
        script_halt(lua, EK_STEP_FAILED);
    }
    lua_pop(lua, 1);
}
