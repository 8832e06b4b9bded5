/* A script's faults as errors with a line, and the ways to end a run from within. */
#ifndef EK_SCRIPT_FAULTS_H
#define EK_SCRIPT_FAULTS_H

#include <lua.h>

#include "engine/game.h"

/* An EK_BAD_SCRIPT error at `line`, which may be 0. Returns false. */
bool script_fail(ek_error *error, int line, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Fills `error` from one of Lua's own messages. `line` serves if the message has none. */
void script_fail_lua(ek_error *error, int line, const char *message);

/* Its detail, without the line in front. */
const char *script_fault_cause(const ek_error *error);

/* Adds a sentence to its detail. */
void script_add_hint(ek_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The line of the script that is running, or 0. */
int script_current_line(lua_State *lua);

/* The line on which the function at `index` begins, or 0. */
int script_function_line(lua_State *lua, int index);

/* Ends the run with this outcome. For EK_STEP_FAILED the run's error must be filled. */
_Noreturn void script_halt(lua_State *lua, ek_step outcome);

_Noreturn void script_raise_at(lua_State *lua, int line, const char *format, ...) __attribute__((format(printf, 3, 4)));
#define SCRIPT_RAISE(lua, ...) script_raise_at(lua, script_current_line(lua), __VA_ARGS__)

/* Ends the run with the script's fault that is already in its error, and a suggestion from `names`. */
_Noreturn void script_halt_suggesting(lua_State *lua, const char *typed, const char *const *names, size_t count);

#endif
