#include "games/script/sandbox/faults.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "games/script/sandbox/vm.h"

static const char no_outside[] = "A script is one file, and has no files, processes or clock.";
static const char no_patterns[] = "A script has no string patterns: use string.find, string.sub and string.byte.";
static const char no_catching[] = "A script cannot catch errors.";
static const char no_metatables[] = "A script has no metatables or raw access: use plain tables and functions.";
static const char odd_character[] =
    "Outside strings and comments Lua takes only ASCII. Text pasted from a web page or a document may hold a no-break "
    "space, a curly quote or a long dash: type it again.";

/* What the sandbox leaves out is nil, so a use of it shows in Lua's message. */
static const struct {
    const char *sign, *hint;
} hints[] = {
    {"nil value (global 'unpack')", "Use table.unpack."},
    {"nil value (global 'pcall')", no_catching},
    {"nil value (global 'xpcall')", no_catching},
    {"nil value (global 'coroutine')", "A script has no coroutines: keep the phase of play in the state."},
    {"nil value (global 'setmetatable')", no_metatables},
    {"nil value (global 'getmetatable')", no_metatables},
    {"nil value (global 'rawget')", no_metatables},
    {"nil value (global 'rawset')", no_metatables},
    {"nil value (global 'os')", no_outside},
    {"nil value (global 'io')", no_outside},
    {"nil value (global 'require')", no_outside},
    {"nil value (global 'dofile')", no_outside},
    {"nil value (global 'loadfile')", no_outside},
    {"nil value (global 'load')", no_outside},
    {"nil value (field 'randomseed')", "Remove this call: the request's seed decides the dice."},
    {"nil value (field 'match')", no_patterns},
    {"nil value (field 'gmatch')", no_patterns},
    {"nil value (field 'gsub')", no_patterns},
    {"nil value (method 'match')", no_patterns},
    {"nil value (method 'gmatch')", no_patterns},
    {"nil value (method 'gsub')", no_patterns},
    {"near '<\\194>'", odd_character},
    {"near '<\\226>'", odd_character},
    {"stack overflow", "Look for a function that calls itself without end."},
};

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
    for (size_t i = 0; i < EK_COUNT(hints); i++) {
        if (strstr(message, hints[i].sign) == NULL) continue;
        script_fail(error, line, "%s. %s", message, hints[i].hint);
        return;
    }
    script_fail(error, line, "%s", message);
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
