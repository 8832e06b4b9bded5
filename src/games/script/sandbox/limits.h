/* What a script may use. docs/lua-reference.md states these. */
#ifndef EK_SCRIPT_LIMITS_H
#define EK_SCRIPT_LIMITS_H

enum {
    SCRIPT_MAX_SOURCE = 256 << 10,
    SCRIPT_MAX_HEAP = 64 << 20,
    SCRIPT_MAX_STRING = 64 << 10,
    SCRIPT_MAX_INSTRUCTIONS = 10000000, /* in one turn */
    SCRIPT_MAX_DEPTH = 32,              /* of tables within tables */
    SCRIPT_MAX_STATE = 1 << 20,         /* bytes, encoded; it is read after every turn */
    SCRIPT_MAX_OWN_OUTCOMES = 64
};

#endif
