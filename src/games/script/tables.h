/* Reading Lua tables so that the result depends on their contents alone, not on hash order or on how they grew.
 *
 * A guarded table is empty, and forwards reads to a hidden twin that holds its contents, so that every write reaches C.
 * (Some globals are spared this; see constants.c.) Scripts cannot make metatables, so a table that has one is guarded.
 */
#ifndef EK_SCRIPT_TABLES_H
#define EK_SCRIPT_TABLES_H

#include "games/script/layout.h"

/* Moves the contents of the table at `index` behind a guard. Writes call the function on top of the stack, which is
 * popped. */
void script_guard(lua_State *lua, int index);

/* Pushes the table that holds the contents of the one at `index`, and gives its index. */
int script_push_contents(lua_State *lua, int index);

/* The number of the guarded table at `index` among the constants; 0 for any other table. */
lua_Integer script_constant_number(lua_State *lua, int index);
lua_Integer script_guarded_number(const script_raw_table *guarded);
void script_set_constant_number(lua_State *lua, int index, lua_Integer number);

/* The rest take the absolute index of a table's contents. */

/* What `#` gives: the length of a list, and for one with holes, one of its borders. */
lua_Integer script_length(lua_State *lua, int contents);

/* The length if the keys are exactly 1 to n, else -1. */
lua_Integer script_list_length(lua_State *lua, int contents);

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

void script_push_key(lua_State *lua, const script_key *key);

/* Pushes the value under `key`, and gives its type. */
int script_push_value(lua_State *lua, int contents, const script_key *key);

/* Whether the value at `index` is a whole number, such as 2 or 2.0 but not "2". */
bool script_to_whole(lua_State *lua, int index, lua_Integer *number);

#endif
