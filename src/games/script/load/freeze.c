#include "games/script/load/freeze.h"

#include <limits.h>
#include <string.h>

#include "games/script/load/source.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/locals.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/tables.h"
#include "games/script/sandbox/vm.h"

/* The numbers are stack indices. */
typedef struct {
    lua_State *lua;
    script_vm *vm;
    const script_source *source;
    int queue, seen, constants;
    lua_Integer queued;
    bool assigns_rules; /* some function might */
} freezer;

int script_refuse_change(lua_State *lua) {
    static const char rule[] = "only the state may change during play";
    int contents = script_push_contents(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_GLOBALS);
    if (lua_rawequal(lua, contents, -1))
        SCRIPT_RAISE(lua, "%s, but this sets the global %s. Declare it with local, or keep it in the state.", rule,
                     script_show(lua, 2).text);
    lua_getfield(lua, -1, "rules");
    if (lua_rawequal(lua, 1, -1)) SCRIPT_RAISE(lua, "%s, but this sets the rule %s.", rule, script_show(lua, 2).text);
    SCRIPT_RAISE(
        lua,
        "%s, but this sets %s in a table that was made outside setup and turn. Make the table in setup, or copy "
        "its items into a new one there.",
        rule, script_show(lua, 2).text);
}

/* Pops a value, and queues it if it can lead to others. */
static void reach(freezer *freeze) {
    lua_State *lua = freeze->lua;
    int type = lua_type(lua, -1);
    if (type == LUA_TSTRING && lua_rawlen(lua, -1) > freeze->vm->meter.longest_frozen)
        freeze->vm->meter.longest_frozen = lua_rawlen(lua, -1);
    if (type == LUA_TTABLE || type == LUA_TFUNCTION) {
        const void *identity = lua_topointer(lua, -1);
        bool seen = lua_rawgetp(lua, freeze->seen, identity) != LUA_TNIL;
        lua_pop(lua, 1);
        if (!seen) {
            lua_pushboolean(lua, true);
            lua_rawsetp(lua, freeze->seen, identity);
            lua_rawseti(lua, freeze->queue, ++freeze->queued);
            return;
        }
    }
    lua_pop(lua, 1);
}

static void freeze_table(freezer *freeze, int table) {
    lua_State *lua = freeze->lua;
    if (!lua_getmetatable(lua, table)) {
        lua_pushcfunction(lua, script_refuse_change);
        script_guard(lua, table);
    }
    script_set_constant_number(lua, table, ++freeze->vm->constant_count);
    lua_pushvalue(lua, table);
    lua_rawseti(lua, freeze->constants, freeze->vm->constant_count);

    int contents = script_push_contents(lua, table);
    script_keys keys;
    script_sort_keys(lua, contents, &keys);
    if (keys.unordered)
        script_raise_at(lua, 0,
                        "A top-level table has a table or a function as a key. Use numbers or strings as keys.");
    for (size_t i = 0; i < keys.count; i++) {
        if (keys.keys[i].length > freeze->vm->meter.longest_frozen)
            freeze->vm->meter.longest_frozen = keys.keys[i].length;
        script_meter_pace(lua);
        script_push_value(lua, contents, &keys.keys[i]);
        reach(freeze);
    }
}

/* The first line of the function on which the variable may be assigned, or 0. */
static int assigning_line(const script_source *source, const char *name, const lua_Debug *function) {
    return script_source_assignments(source, name, function->linedefined, function->lastlinedefined).first;
}

static void freeze_function(freezer *freeze, int function) {
    lua_State *lua = freeze->lua;
    if (lua_iscfunction(lua, function)) return;
    lua_Debug lines;
    lua_pushvalue(lua, function);
    lua_getinfo(lua, ">S", &lines);
    freeze->assigns_rules |= assigning_line(freeze->source, "rules", &lines) > 0;
    const char *name = NULL;
    for (int upvalue = 1; (name = lua_getupvalue(lua, function, upvalue)) != NULL; upvalue++) {
        int line = assigning_line(freeze->source, name, &lines);
        if (line > 0) script_watch_local(lua, function, upvalue, line);
        reach(freeze);
    }
}

static bool is_ever_assigned(const script_source *source, const char *name) {
    return script_source_assignments(source, name, 1, INT_MAX).first > 0;
}

/* Reading through a guard is slow. A script that never names its table of globals can set one only by assigning to
 * its name, so those that no function assigns need no guard. */
static void expose_globals(const freezer *freeze, int globals) {
    lua_State *lua = freeze->lua;
    if (script_source_reaches_globals(freeze->source)) return;
    int contents = script_push_contents(lua, globals);
    for (lua_pushnil(lua); lua_next(lua, contents); lua_settop(lua, contents + 1)) {
        const char *name = lua_tostring(lua, -2);
        if (strcmp(name, "rules") == 0 ? freeze->assigns_rules : is_ever_assigned(freeze->source, name)) continue;
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, globals);
    }
    lua_pop(lua, 1);
}

static int push_table(lua_State *lua) {
    lua_newtable(lua);
    return lua_gettop(lua);
}

void script_freeze(lua_State *lua, const script_source *source, int index, int globals) {
    index = lua_absindex(lua, index);
    script_need_stack(lua, 20);
    freezer freeze = {.lua = lua, .vm = script_vm_of(lua), .source = source};
    freeze.queue = push_table(lua);
    freeze.seen = push_table(lua);
    freeze.constants = push_table(lua);
    lua_pushvalue(lua, index);
    reach(&freeze);
    for (lua_Integer done = 1; done <= freeze.queued; done++) {
        if (lua_rawgeti(lua, freeze.queue, done) == LUA_TTABLE)
            freeze_table(&freeze, lua_gettop(lua));
        else
            freeze_function(&freeze, lua_gettop(lua));
        lua_settop(lua, freeze.constants);
        script_meter_pace(lua);
    }
    expose_globals(&freeze, globals);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_CONSTANTS);
    lua_pop(lua, 2);
    freeze.vm->frozen = true;
}
