#include "games/script/sandbox/faults.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text/text.h"
#include "games/script/sandbox/vm.h"

static void __attribute__((format(printf, 3, 0))) fail(ek_error *error, int line, const char *format, va_list values) {
    char cause[sizeof error->detail];
    vsnprintf(cause, sizeof cause, format, values);
    if (line <= 0) {
        ek_fail(error, EK_BAD_SCRIPT, "script", "%s", cause);
        return;
    }
    ek_fail(error, EK_BAD_SCRIPT, "script", "line %d: %s", line, cause);
    error->line = line;
}

bool script_fail(ek_error *error, int line, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fail(error, line, format, values);
    va_end(values);
    return false;
}

void script_fail_lua(ek_error *error, int line, const char *message) {
    static const char prefix[] = "script:";
    if (strncmp(message, prefix, strlen(prefix)) == 0) {
        char *end = NULL;
        long named = strtol(message + strlen(prefix), &end, 10);
        if (end[0] == ':' && end[1] == ' ') {
            line = (int)named;
            message = end + 2;
        }
    }
    bool overflows = strstr(message, "stack overflow") != NULL;
    script_fail(error, line, "%s%s", message, overflows ? ". Look for a function that calls itself without end." : "");
}

int script_current_line(lua_State *lua) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "l", &frame);
        if (frame.currentline > 0) return frame.currentline;
    }
    return script_vm_of(lua)->meter.line;
}

int script_function_line(lua_State *lua, int index) {
    lua_Debug function;
    lua_pushvalue(lua, index);
    lua_getinfo(lua, ">S", &function);
    return function.linedefined > 0 ? function.linedefined : 0;
}

void script_halt(lua_State *lua, ek_step outcome) {
    script_vm_of(lua)->outcome = outcome;
    lua_pushnil(lua);
    lua_error(lua);
    __builtin_unreachable();
}

void script_raise_at(lua_State *lua, int line, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fail(script_vm_of(lua)->error, line, format, values);
    va_end(values);
    script_halt(lua, EK_STEP_FAILED);
}

void script_halt_suggesting(lua_State *lua, const char *typed, const char *const *names, size_t count) {
    ek_suggest_name(script_vm_of(lua)->error, typed, names, count);
    script_halt(lua, EK_STEP_FAILED);
}

const char *script_fault_cause(const ek_error *error) {
    const char *colon = strstr(error->detail, ": ");
    return error->line > 0 && colon != NULL ? colon + 2 : error->detail;
}

void script_add_hint(ek_error *error, const char *format, ...) {
    char hint[sizeof error->detail];
    va_list values;
    va_start(values, format);
    vsnprintf(hint, sizeof hint, format, values);
    va_end(values);
    size_t length = strlen(error->detail);
    ek_error_append(error, "%s %s", length > 0 && strchr(".?!", error->detail[length - 1]) != NULL ? "" : ".", hint);
}
