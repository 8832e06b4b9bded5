/* A walk over any Lua values that changes nothing and charges nothing. It tells whether they could be in a state, and
 * whether a function that may only look has changed them. */
#ifndef EK_SCRIPT_SURVEY_H
#define EK_SCRIPT_SURVEY_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t hash;    /* of every table's identity and entries; it holds only within one run */
    uint64_t entries; /* in those tables */
    bool misfit;      /* a fraction or a function, or a key that a state cannot have */
    bool shared;      /* a table was met twice */
    bool too_deep;    /* so the walk is incomplete */
} script_survey;

/* Of the values from index `first` to `last`, and of all they hold other than constants. */
script_survey script_take_survey(lua_State *lua, int first, int last);

#endif
