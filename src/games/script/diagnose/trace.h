/* Some faults show only after the function has returned: a bad result, or a fraction left in the state. Watching every
 * line in case of one would be slow. So such a fault first names the function's own line, and asks for the step to be
 * run again with a trace, which finds the line of the mistake. */
#ifndef EK_SCRIPT_TRACE_H
#define EK_SCRIPT_TRACE_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct script_trace {
    bool wanted, on;
    lua_Hook count_hook; /* the meter's */
    uint64_t work, state_hash;
    int line; /* that is running */
    int return_line, change_line;
} script_trace;

/* If the interpreter's trace is on, starts it for this run. */
void script_trace_start(lua_State *lua);

/* Call before a function that may only look at the state. */
void script_trace_forget_changes(lua_State *lua);

/* Each gives the line to blame, or else the first line of the function at `function`, which has just returned. */

/* Its `return`. */
int script_blame_return(lua_State *lua, int function);

/* The line that changed the state. */
int script_blame_change(lua_State *lua, int function);

/* The line that made the value at `index` unfit for a state. */
int script_blame_misfit(lua_State *lua, int function, int index);

#endif
