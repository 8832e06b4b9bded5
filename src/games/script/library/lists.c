#include "games/script/library/lists.h"

#include <lauxlib.h>

#include "base/text/text.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/tables.h"
#include "games/script/sandbox/vm.h"

enum { LIST = 1, SHORT_LIST = 12, COMPARISON_COST = 4, MOST_UNPACKED = 100000 };

static lua_Integer list_length(lua_State *lua) {
    luaL_checktype(lua, LIST, LUA_TTABLE);
    return script_length(lua, LIST);
}

static lua_Integer last_position(lua_State *lua, int argument) {
    luaL_checktype(lua, LIST, LUA_TTABLE);
    return lua_isnoneornil(lua, argument) ? list_length(lua) : luaL_checkinteger(lua, argument);
}

/* Charges for the positions from `first` to `last`, and gives their number, which is then known to be small. */
static lua_Integer charge_range(lua_State *lua, lua_Integer first, lua_Integer last) {
    if (last < first) return 0;
    lua_Unsigned steps = (lua_Unsigned)last - (lua_Unsigned)first;
    script_charge(lua, steps);
    return (lua_Integer)steps + 1;
}

static void copy_item(lua_State *lua, int from, lua_Integer source, int to, lua_Integer target) {
    lua_geti(lua, from, source);
    lua_seti(lua, to, target);
}

static int list_insert(lua_State *lua) {
    lua_Integer length = list_length(lua);
    int arguments = lua_gettop(lua);
    if (arguments != 2 && arguments != 3)
        SCRIPT_RAISE(lua, "table.insert takes a list, perhaps a position, and a value.");
    luaL_argcheck(lua, length < LUA_MAXINTEGER, LIST, "list too long");
    lua_Integer position = arguments == 3 ? luaL_checkinteger(lua, 2) : length + 1;
    luaL_argcheck(lua, position >= 1 && position <= length + 1, 2, "position out of bounds");
    charge_range(lua, position, length);
    for (lua_Integer i = length; i >= position; i--) copy_item(lua, LIST, i, LIST, i + 1);
    lua_seti(lua, LIST, position);
    return 0;
}

static int list_remove(lua_State *lua) {
    lua_Integer length = list_length(lua);
    lua_Integer position = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, position == length || (position >= 1 && position - 1 <= length), 2, "position out of bounds");
    charge_range(lua, position, length);
    lua_geti(lua, LIST, position);
    for (; position < length; position++) copy_item(lua, LIST, position + 1, LIST, position);
    lua_pushnil(lua);
    lua_seti(lua, LIST, position);
    return 1;
}

static int list_move(lua_State *lua) {
    lua_Integer first = luaL_checkinteger(lua, 2), last = luaL_checkinteger(lua, 3), place = luaL_checkinteger(lua, 4);
    int target = lua_isnoneornil(lua, 5) ? LIST : 5;
    luaL_checktype(lua, LIST, LUA_TTABLE);
    luaL_checktype(lua, target, LUA_TTABLE);
    lua_Integer count = charge_range(lua, first, last);
    luaL_argcheck(lua, count == 0 || place <= LUA_MAXINTEGER - count + 1, 4, "destination wrap around");
    bool backwards = place > first && place <= last;
    for (lua_Integer done = 0; done < count; done++) {
        lua_Integer i = backwards ? count - 1 - done : done;
        copy_item(lua, LIST, first + i, target, place + i);
    }
    lua_pushvalue(lua, target);
    return 1;
}

static int list_concat(lua_State *lua) {
    enum { NUMBER_COST = 20 };
    size_t separator_length = 0;
    lua_Integer last = last_position(lua, 4), first = luaL_optinteger(lua, 3, 1);
    const char *separator = luaL_optlstring(lua, 2, "", &separator_length);
    lua_Integer count = charge_range(lua, first, last);
    script_heap_make_room(lua);
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (lua_Integer i = 0; i < count; i++) {
        if (i > 0) luaL_addlstring(&text, separator, separator_length);
        int type = lua_geti(lua, LIST, first + i);
        if (type != LUA_TSTRING && type != LUA_TNUMBER)
            SCRIPT_RAISE(lua, "table.concat joins strings and numbers, but item %lld is %s.", first + i,
                         script_show(lua, -1).text);
        if (type == LUA_TNUMBER) script_charge(lua, NUMBER_COST);
        luaL_addvalue(&text);
        script_check_string_size(lua, luaL_bufflen(&text));
    }
    luaL_pushresult(&text);
    return 1;
}

static int list_pack(lua_State *lua) {
    int count = lua_gettop(lua);
    script_charge(lua, (uint64_t)count);
    lua_createtable(lua, count, 1);
    lua_insert(lua, 1);
    for (int i = count; i > 0; i--) lua_rawseti(lua, 1, i);
    lua_pushinteger(lua, count);
    lua_setfield(lua, 1, "n");
    return 1;
}

static int list_unpack(lua_State *lua) {
    lua_Integer last = last_position(lua, 3), first = luaL_optinteger(lua, 2, 1);
    lua_Integer count = charge_range(lua, first, last);
    if (count > MOST_UNPACKED)
        SCRIPT_RAISE(lua, "table.unpack gives at most %s values. To copy a long list, use table.move.",
                     ek_grouped(MOST_UNPACKED).text);
    script_need_stack(lua, (int)count + 1);
    for (lua_Integer i = 0; i < count; i++) lua_geti(lua, LIST, first + i);
    return (int)count;
}

/* Whether the value on top of the stack goes before the one under it, by the order at index 2. */
static bool top_goes_first(lua_State *lua) {
    script_charge(lua, COMPARISON_COST * script_meter_weight(&script_vm_of(lua)->meter));
    if (lua_isnil(lua, 2)) return lua_compare(lua, -1, -2, LUA_OPLT);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -4);
    lua_call(lua, 2, 1);
    bool first = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return first;
}

static void insertion_sort(lua_State *lua, lua_Integer first, lua_Integer last) {
    for (lua_Integer next = first + 1; next <= last; next++) {
        for (lua_Integer i = next; i > first; i--) {
            lua_geti(lua, LIST, i - 1);
            lua_geti(lua, LIST, i);
            if (!top_goes_first(lua)) {
                lua_pop(lua, 2);
                break;
            }
            lua_seti(lua, LIST, i - 1);
            lua_seti(lua, LIST, i);
        }
    }
}

/* `spare` is a table to hold the first half while the two are merged. Ties keep their order. */
static void merge_sort(lua_State *lua, int spare, lua_Integer first, lua_Integer last) {
    if (last - first < SHORT_LIST) {
        insertion_sort(lua, first, last);
        return;
    }
    lua_Integer half = (last - first + 1) / 2, right = first + half;
    merge_sort(lua, spare, first, right - 1);
    merge_sort(lua, spare, right, last);
    for (lua_Integer i = 0; i < half; i++) copy_item(lua, LIST, first + i, spare, i + 1);
    for (lua_Integer left = 1, place = first; left <= half; place++) {
        bool from_right = false;
        if (right <= last) {
            lua_geti(lua, spare, left);
            lua_geti(lua, LIST, right);
            from_right = top_goes_first(lua);
            lua_pop(lua, 2);
        }
        copy_item(lua, from_right ? LIST : spare, from_right ? right++ : left++, LIST, place);
    }
}

static int list_sort(lua_State *lua) {
    lua_Integer length = charge_range(lua, 1, list_length(lua));
    if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_settop(lua, 2);
    if (length > SHORT_LIST) lua_newtable(lua);
    merge_sort(lua, lua_gettop(lua), 1, length);
    return 0;
}

void script_push_list_library(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"concat", list_concat}, {"insert", list_insert}, {"move", list_move},     {"pack", list_pack},
        {"remove", list_remove}, {"sort", list_sort},     {"unpack", list_unpack}, {NULL, NULL}};
    luaL_newlibtable(lua, functions);
    luaL_setfuncs(lua, functions, 0);
}
