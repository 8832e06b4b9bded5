#include "games/script/library/library.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

#include "games/script/library/iteration.h"
#include "games/script/library/lists.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/tables.h"
#include "games/script/sandbox/vm.h"

enum { SCANNED_BYTES_PER_INSTRUCTION = 4 };

/* `#x`, which reaches here as `true^x`. */
static int length_operator(lua_State *lua) {
    if (!lua_isboolean(lua, 1) || !lua_toboolean(lua, 1))
        SCRIPT_RAISE(lua, "attempt to perform arithmetic on a boolean value");
    int type = lua_type(lua, 2);
    if (type != LUA_TTABLE && type != LUA_TSTRING)
        SCRIPT_RAISE(lua, "attempt to get length of a %s value", lua_typename(lua, type));
    lua_Integer length = type == LUA_TTABLE ? script_probe_length(lua, 2) : (lua_Integer)lua_rawlen(lua, 2);
    lua_pushinteger(lua, length);
    return 1;
}

/* Replaces a value that Lua would show as an address with the name of its type. */
static void hide_address(lua_State *lua, int index) {
    if (!lua_istable(lua, index) && !lua_isfunction(lua, index)) return;
    lua_pushstring(lua, luaL_typename(lua, index));
    lua_replace(lua, index);
}

static int to_string(lua_State *lua) {
    luaL_checkany(lua, 1);
    hide_address(lua, 1);
    luaL_tolstring(lua, 1, NULL);
    return 1;
}

static _Noreturn void raise_value(lua_State *lua, int index) {
    SCRIPT_RAISE(lua, "%s",
                 lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : script_show(lua, index).text);
}

static int raise_error(lua_State *lua) {
    if (lua_isnoneornil(lua, 1)) SCRIPT_RAISE(lua, "the script called error");
    raise_value(lua, 1);
}

static int assert_true(lua_State *lua) {
    if (lua_toboolean(lua, 1)) return lua_gettop(lua);
    if (lua_isnoneornil(lua, 2)) SCRIPT_RAISE(lua, "assertion failed");
    raise_value(lua, 2);
}

/* The wrappers below hold one of Lua's own functions as their upvalue. */
static int call_wrapped(lua_State *lua) {
    script_heap_make_room(lua);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/* For a function that may read all of its strings, or give a result for each byte. */
static int metered(lua_State *lua) {
    uint64_t bytes = 0;
    for (int i = lua_gettop(lua); i > 0; i--)
        bytes += SCANNED_BYTES_PER_INSTRUCTION + (lua_type(lua, i) == LUA_TSTRING ? lua_rawlen(lua, i) : 0);
    script_charge(lua, bytes / SCANNED_BYTES_PER_INSTRUCTION);
    int results = call_wrapped(lua);
    if (script_vm_of(lua)->meter.overlong) script_meter_check(lua);
    return results;
}

static int metered_by_results(lua_State *lua) {
    int results = call_wrapped(lua);
    script_charge(lua, (uint64_t)results);
    return results;
}

static int repeat_string(lua_State *lua) {
    size_t length = 0, separator = 0;
    luaL_checklstring(lua, 1, &length);
    lua_Integer times = luaL_checkinteger(lua, 2);
    luaL_optlstring(lua, 3, "", &separator);
    if (times > 0) {
        script_check_string_size(lua, (ek_uint128)(length + separator) * (uint64_t)times - separator);
        script_charge(lua, (uint64_t)times);
    }
    return call_wrapped(lua);
}

static int format_string(lua_State *lua) {
    enum { CONVERSION_COST = 20 };
    size_t length = 0;
    const char *format = luaL_checklstring(lua, 1, &length);
    for (size_t at = 0; at < length; at++) {
        if (format[at] != '%') continue;
        at += 1 + strspn(format + at + 1, "-+ #0123456789.");
        if (format[at] == 'p') SCRIPT_RAISE(lua, "string.format has no %%p here, since a script sees no addresses.");
    }
    for (int i = lua_gettop(lua); i > 1; i--) {
        script_charge(lua, CONVERSION_COST);
        hide_address(lua, i);
    }
    metered(lua);
    script_charge(lua, lua_rawlen(lua, -1)); /* each digit of a long number takes some work */
    return 1;
}

int script_find_text(lua_State *lua) {
    size_t length = 0, wanted_length = 0;
    const char *text = luaL_checklstring(lua, 1, &length), *wanted = luaL_checklstring(lua, 2, &wanted_length);
    lua_Integer start = luaL_optinteger(lua, 3, 1);
    for (size_t i = 0; i < wanted_length && !lua_toboolean(lua, 4); i++)
        if (wanted[i] != '\0' && strchr("^$*+?.([%-", wanted[i]) != NULL)
            SCRIPT_RAISE(lua,
                         "a script has no string patterns, and %s is one. To find that very text, write "
                         "string.find(text, %s, 1, true).",
                         script_show(lua, 2).text, script_show(lua, 2).text);
    script_charge(lua, 1 + (length + wanted_length) / SCANNED_BYTES_PER_INSTRUCTION);
    if (start < 0) start += (lua_Integer)length + 1;
    size_t skipped = start > 1 ? (size_t)start - 1 : 0;
    const char *found = skipped <= length ? memmem(text + skipped, length - skipped, wanted, wanted_length) : NULL;
    if (found == NULL) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushinteger(lua, found - text + 1);
    lua_pushinteger(lua, found - text + (lua_Integer)wanted_length);
    return 2;
}

/* A name without a wrapper is kept as it is. */
static const luaL_Reg base_kept[] = {{"ipairs", NULL},      {"select", NULL},   {"type", NULL},
                                     {"tonumber", metered}, {"_VERSION", NULL}, {NULL, NULL}};
static const luaL_Reg base_replaced[] = {
    {"pairs", script_pairs}, {"tostring", to_string}, {"error", raise_error}, {"assert", assert_true}, {NULL, NULL}};
static const luaL_Reg string_kept[] = {{"byte", metered_by_results}, {"char", metered},
                                       {"format", format_string},    {"len", NULL},
                                       {"lower", metered},           {"rep", repeat_string},
                                       {"reverse", metered},         {"sub", NULL},
                                       {"upper", metered},           {NULL, NULL}};
static const luaL_Reg utf8_kept[] = {{"char", metered}, {"codepoint", metered}, {"codes", NULL},
                                     {"len", metered},  {"offset", metered},    {NULL, NULL}};

static void push_opened(lua_State *lua, lua_CFunction open) {
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
}

/* Copies the chosen members of one of Lua's libraries into the table on top of the stack. */
static void keep_from(lua_State *lua, lua_CFunction open, const luaL_Reg *kept) {
    push_opened(lua, open);
    for (; kept->name != NULL; kept++) {
        lua_getfield(lua, -1, kept->name);
        if (kept->func != NULL) lua_pushcclosure(lua, kept->func, 1);
        lua_setfield(lua, -3, kept->name);
    }
    lua_pop(lua, 1);
}

static void push_string_library(lua_State *lua) {
    lua_newtable(lua);
    keep_from(lua, luaopen_string, string_kept);
    /* Methods, as in ("x"):rep(3), would otherwise still find the whole library. */
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 2);
}

static void push_math_library(lua_State *lua) {
    push_opened(lua, luaopen_math);
    lua_pushnil(lua);
    lua_setfield(lua, -2, "random");
    lua_pushnil(lua);
    lua_setfield(lua, -2, "randomseed");
}

static void install_length_operator(lua_State *lua) {
    lua_pushboolean(lua, true);
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, length_operator);
    lua_setfield(lua, -2, "__pow");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

void script_open_library(lua_State *lua, int globals) {
    lua_pushvalue(lua, globals);
    keep_from(lua, luaopen_base, base_kept);
    luaL_setfuncs(lua, base_replaced, 0);
    lua_setfield(lua, globals, "_G");
    push_string_library(lua);
    lua_setfield(lua, globals, "string");
    push_math_library(lua);
    lua_setfield(lua, globals, "math");
    script_push_list_library(lua);
    lua_setfield(lua, globals, "table");
    lua_newtable(lua);
    keep_from(lua, luaopen_utf8, utf8_kept);
    lua_setfield(lua, globals, "utf8");
    install_length_operator(lua);
}
