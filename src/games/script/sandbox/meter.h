/* The limit on a turn's instructions. The count starts afresh each turn and follows from the state and the answers
 * alone, so a script passes or fails alike however it is played. */
#ifndef EK_SCRIPT_METER_H
#define EK_SCRIPT_METER_H

#include <lua.h>
#include <stdbool.h>

#include "base/random.h"

typedef struct {
    uint64_t spent;        /* instructions in this turn, and library work counted as such */
    unsigned walks;        /* through whole tables */
    unsigned steps;        /* of script_meter_pace */
    uint64_t next_check;   /* the count at which to look at the budget again */
    size_t longest;        /* bytes in the longest string that this turn can have met */
    size_t longest_frozen; /* the same among the constants */
    bool exact;            /* count the instructions of short runs one by one, which is slow, and not by the thousand */
    bool overlong;         /* a string past the cap has just been made */
    int line;              /* the last one seen running */
} script_meter;

/* Gives a fresh allowance. */
void script_meter_start(lua_State *lua);

/* Gives a fresh allowance within a run, for work that must not count against it. Hand the result back afterwards. */
script_meter script_meter_suspend(lua_State *lua);
void script_meter_resume(lua_State *lua, const script_meter *suspended);

/* Comparing or converting a string is one instruction however long it is, so each counts for more once the script has
 * a long string. */
static inline uint64_t script_meter_weight(const script_meter *meter) { return 1 + meter->longest / 1024; }

/* For the allocator, so it never raises. */
void script_meter_note_string(lua_State *lua, size_t length);

/* Counts work done in C against the turn's instructions. */
void script_charge(lua_State *lua, uint64_t instructions);

/* One step of a long walk that is not charged to the script: now and then it calls script_meter_check. */
void script_meter_pace(lua_State *lua);

/* Raises if a limit has been passed, or the work is cancelled or late. */
void script_meter_check(lua_State *lua);

void script_check_string_size(lua_State *lua, ek_uint128 size);

#endif
