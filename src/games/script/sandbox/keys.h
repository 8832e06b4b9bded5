/* A table's keys in the one order that scripts and players see, whatever Lua's hashing made of them. `contents` is the
 * absolute index of a table that is not guarded. */
#ifndef EK_SCRIPT_KEYS_H
#define EK_SCRIPT_KEYS_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    enum { SCRIPT_KEY_INTEGER, SCRIPT_KEY_REAL, SCRIPT_KEY_TEXT, SCRIPT_KEY_BOOLEAN, SCRIPT_KEY_OTHER } kind;
    union {
        lua_Integer integer; /* and a boolean */
        lua_Number real;
        const char *text; /* valid while the table has this key */
    };
    size_t length;
} script_key;

typedef struct {
    script_key *keys; /* numbers ascending, then strings by their bytes, then false and true */
    size_t count;
    bool unordered; /* some key is a table or a function; those come last */
    uint64_t cost;  /* in instructions, for a caller that charges */
    script_key few[16];
} script_keys;

/* Pushes one value, which holds the memory of a long list of keys. */
void script_sort_keys(lua_State *lua, int contents, script_keys *keys);

/* As script_sort_keys for work that a script asks for: it is charged, and keys without an order are an error. */
void script_sort_keys_for(lua_State *lua, int contents, script_keys *keys, const char *caller);

_Noreturn void script_refuse_unordered(lua_State *lua, const char *caller);

script_key script_key_at(lua_State *lua, int index);
int script_compare_keys(const void *left, const void *right); /* as for qsort */
void script_push_key(lua_State *lua, const script_key *key);

/* Pushes the value under `key`, and gives its type. */
int script_push_value(lua_State *lua, int contents, const script_key *key);

#endif
