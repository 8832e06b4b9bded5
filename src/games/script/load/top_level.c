#include "games/script/load/top_level.h"

#include <string.h>

#include <lauxlib.h>

#include "games/script/declare/names.h"
#include "games/script/diagnose/missing.h"
#include "games/script/library/library.h"
#include "games/script/load/freeze.h"
#include "games/script/load/program.h"
#include "games/script/load/source.h"
#include "games/script/play/calls.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/tables.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/convert.h"

/* The arguments of a write to a guarded table. */
enum { TABLE = 1, KEY, VALUE };

static void store(lua_State *lua) {
    int contents = script_push_contents(lua, TABLE);
    lua_pushvalue(lua, KEY);
    lua_pushvalue(lua, VALUE);
    lua_rawset(lua, contents);
}

/* Its upvalue holds the request's changes. The script is still writing its defaults, and those yield. */
static int assign_rule(lua_State *lua) {
    if (script_vm_of(lua)->frozen) return script_refuse_change(lua);
    lua_pushvalue(lua, KEY);
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) store(lua);
    return 0;
}

static void apply_changes(lua_State *lua, int changes, int rules) {
    if (!lua_istable(lua, changes) || !lua_istable(lua, rules) || lua_getmetatable(lua, rules)) return;
    for (lua_pushnil(lua); lua_next(lua, changes);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, rules);
    }
    lua_pushvalue(lua, changes);
    lua_pushcclosure(lua, assign_rule, 1);
    script_guard(lua, rules);
}

/* For `name = {...}` Lua reports the table's last line; a designer looks for the name. */
static int opening_line(const script_source *source, const char *name, int last_line) {
    int line = script_source_assignments(source, name, 1, last_line).last;
    return line > 0 ? line : last_line;
}

/* Its upvalues are the request's changes, if there are any, and the script_source. */
static int assign_global(lua_State *lua) {
    static const char *const reserved[] = {"score", "measures"};
    static const char *const rules[] = {"rules"};
    if (script_vm_of(lua)->frozen) return script_refuse_change(lua);
    if (script_find_name(lua, KEY, reserved, EK_COUNT(reserved)) >= 0)
        SCRIPT_RAISE(lua, "the global \"%s\" is reserved. Declare it with local, or give it another name.",
                     lua_tostring(lua, KEY));
    store(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_LINES);
    lua_pushvalue(lua, KEY);
    const char *name = lua_type(lua, KEY) == LUA_TSTRING ? lua_tostring(lua, KEY) : "";
    lua_pushinteger(lua, opening_line(lua_touserdata(lua, lua_upvalueindex(2)), name, script_current_line(lua)));
    lua_rawset(lua, -3);
    if (script_find_name(lua, KEY, rules, 1) == 0) apply_changes(lua, lua_upvalueindex(1), VALUE);
    return 0;
}

/* Pushes the rules that differ from their defaults, or nil if none does. */
static void push_changes(lua_State *lua, const script_game *script, const ek_value *rules) {
    lua_pushnil(lua);
    const ek_rule *rule = script->game.rules;
    EK_EACH (value, rules) {
        if (!ek_value_equal(value, &rule->initial)) {
            if (lua_isnil(lua, -1)) {
                lua_pop(lua, 1);
                lua_newtable(lua);
            }
            if (rule->type == EK_RULE_REAL)
                lua_pushnumber(lua, ek_number(value, 0));
            else
                script_push_converted(lua, value, script->digit_keys[rule - script->game.rules]);
            lua_setfield(lua, -2, rule->name);
        }
        rule++;
    }
}

static void name_builtins(lua_State *lua, int names, int library, const char *prefix) {
    for (lua_pushnil(lua); lua_next(lua, library); lua_pop(lua, 1)) {
        const char *name = lua_tostring(lua, -2);
        if (strcmp(name, "atan2") == 0) continue; /* the same function as math.atan, which must have one name */
        if (lua_isfunction(lua, -1)) {
            lua_pushvalue(lua, -1);
            lua_pushfstring(lua, "%s%s%s", prefix, *prefix != '\0' ? "." : "", name);
            lua_rawset(lua, names);
        } else if (lua_istable(lua, -1) && !lua_rawequal(lua, -1, library)) {
            name_builtins(lua, names, lua_gettop(lua), name);
        }
    }
}

static int push_globals(lua_State *lua, const script_game *script, const ek_value *rules) {
    lua_newtable(lua);
    int globals = lua_gettop(lua);
    script_open_library(lua, globals);
    script_add_game_calls(lua, globals, &script->usage);
    lua_newtable(lua);
    name_builtins(lua, lua_gettop(lua), globals, "");
    lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_BUILTINS);
    push_changes(lua, script, rules);
    lua_pushlightuserdata(lua, (void *)&script->source);
    lua_pushcclosure(lua, assign_global, 2);
    script_guard(lua, globals);
    script_push_contents(lua, globals);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_GLOBALS);
    lua_newtable(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_LINES);
    return globals;
}

static void keep_function(lua_State *lua, const script_game *script, const char *name, int slot, const char *need) {
    int line = script_push_global(lua, name);
    if (!lua_isfunction(lua, -1)) script_raise_missing(lua, script, name, line, need);
    lua_rawseti(lua, LUA_REGISTRYINDEX, slot);
}

void script_run_top_level(lua_State *lua, const script_game *script, const ek_value *rules) {
    int globals = push_globals(lua, script, rules);
    /* Strings lead to their library, whatever becomes of the global. */
    lua_createtable(lua, 2, 0);
    lua_pushvalue(lua, globals);
    lua_rawseti(lua, -2, 1);
    lua_getfield(lua, globals, "string");
    lua_rawseti(lua, -2, 2);

    /* This bytecode is our own, made from text by ek_script_load. */
    if (luaL_loadbufferx(lua, (const char *)script->compiled.data, script->compiled.size, "=script", "b") != LUA_OK)
        script_raise_memory(lua);
    size_t longest_literal = script_vm_of(lua)->meter.longest;
    lua_pushvalue(lua, globals);
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 0);
    script_vm_of(lua)->meter.longest_frozen = longest_literal;
    script_freeze(lua, &script->source, -1, globals);
    lua_pop(lua, 2);
    keep_function(lua, script, "setup", SCRIPT_SLOT_SETUP,
                  "The script needs a global function setup, which returns the first state");
    keep_function(lua, script, "turn", SCRIPT_SLOT_TURN,
                  "The script needs a global function turn, which plays one turn on the state that it is given");
}

int script_push_global(lua_State *lua, const char *name) {
    script_need_stack(lua, LUA_MINSTACK);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_LINES);
    lua_getfield(lua, -1, name);
    int line = (int)lua_tointeger(lua, -1);
    lua_pop(lua, 2);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_GLOBALS);
    lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
    return line;
}
