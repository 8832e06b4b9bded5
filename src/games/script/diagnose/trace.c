#include "games/script/diagnose/trace.h"

#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/vm.h"
#include "games/script/state/survey.h"

enum { MOST_WORK = 2000000 }; /* entries and locals looked at; after that only returns are followed */

static bool is_watching(const script_trace *trace) { return trace->on && trace->work < MOST_WORK; }

/* Pops a value. SCRIPT_SLOT_MISFITS gives, for each table that is unfit now, the line that made it so. */
static uint64_t watch_table(lua_State *lua, script_trace *trace) {
    int table = lua_gettop(lua);
    script_survey survey = {0};
    if (lua_istable(lua, table)) {
        survey = script_take_survey(lua, table, table);
        bool unfit = survey.misfit || survey.shared || survey.too_deep;
        lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_MISFITS);
        lua_pushvalue(lua, table);
        if (unfit != (lua_rawget(lua, -2) != LUA_TNIL)) {
            lua_pushvalue(lua, table);
            unfit ? lua_pushinteger(lua, trace->line) : lua_pushnil(lua);
            lua_rawset(lua, table + 1);
        }
    }
    trace->work += 1 + survey.entries;
    lua_settop(lua, table - 1);
    return survey.hash;
}

static void watch_state(lua_State *lua, script_trace *trace) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STATE);
    uint64_t hash = watch_table(lua, trace);
    if (hash != trace->state_hash) trace->change_line = trace->line;
    trace->state_hash = hash;
}

/* A table that `setup` or `view` will return is in one of their locals until then. */
static void watch_locals(lua_State *lua, script_trace *trace, const lua_Debug *frame) {
    const char *name = NULL;
    for (int local = 1; is_watching(trace) && (name = lua_getlocal(lua, frame, local)) != NULL; local++) {
        if (*name == '(') { /* Lua's own temporaries */
            lua_pop(lua, 1);
            trace->work++;
        } else {
            watch_table(lua, trace);
        }
    }
}

static void follow(lua_State *lua, lua_Debug *frame) {
    script_trace *trace = script_vm_of(lua)->trace;
    if (frame->event == LUA_HOOKCOUNT) {
        trace->count_hook(lua, frame);
        return;
    }
    lua_getinfo(lua, "l", frame);
    if (frame->currentline <= 0) return;
    if (is_watching(trace)) watch_state(lua, trace);
    watch_locals(lua, trace, frame);
    trace->line = frame->currentline;
    if (frame->event != LUA_HOOKRET) return;
    trace->return_line = frame->currentline;
    /* The rest of the caller's line is not announced. */
    lua_Debug caller;
    if (lua_getstack(lua, 1, &caller) && lua_getinfo(lua, "l", &caller) && caller.currentline > 0)
        trace->line = caller.currentline;
}

void script_trace_start(lua_State *lua) {
    script_trace *trace = script_vm_of(lua)->trace;
    if (!trace->on) return;
    *trace = (script_trace){.on = true, .count_hook = lua_gethook(lua)};
    lua_createtable(lua, 0, 0);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_MISFITS);
    lua_sethook(lua, follow, LUA_MASKCOUNT | LUA_MASKLINE | LUA_MASKRET, lua_gethookcount(lua));
}

void script_trace_forget_changes(lua_State *lua) {
    script_trace *trace = script_vm_of(lua)->trace;
    if (is_watching(trace)) watch_state(lua, trace);
    trace->change_line = 0;
}

static int blame(lua_State *lua, int function, int line) {
    script_trace *trace = script_vm_of(lua)->trace;
    trace->wanted = true;
    return trace->on && line > 0 ? line : script_function_line(lua, function);
}

int script_blame_return(lua_State *lua, int function) {
    return blame(lua, function, script_vm_of(lua)->trace->return_line);
}

int script_blame_change(lua_State *lua, int function) {
    const script_trace *trace = script_vm_of(lua)->trace;
    return blame(lua, function, is_watching(trace) ? trace->change_line : 0);
}

int script_blame_misfit(lua_State *lua, int function, int index) {
    const script_trace *trace = script_vm_of(lua)->trace;
    if (!is_watching(trace)) return blame(lua, function, 0);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_MISFITS);
    lua_pushvalue(lua, index);
    int line = lua_rawget(lua, -2) != LUA_TNIL ? (int)lua_tointeger(lua, -1) : trace->return_line;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STATE);
    if (lua_isnil(lua, -2) && lua_rawequal(lua, -1, index)) line = 0; /* it is too large, which no one line did */
    lua_pop(lua, 3);
    return blame(lua, function, line);
}
