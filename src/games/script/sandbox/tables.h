/* Reading Lua tables so that the result depends on their contents alone, not on hash order or on how they grew.
 *
 * A guarded table is empty, and forwards reads to a hidden twin that holds its contents, so that every write reaches C.
 * (Some globals are spared this; see load/freeze.c.) Scripts cannot make metatables, so a table that has one is
 * guarded.
 */
#ifndef EK_SCRIPT_TABLES_H
#define EK_SCRIPT_TABLES_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

/* Moves the contents of the table at `index` behind a guard. Writes call the function on top of the stack, which is
 * popped. */
void script_guard(lua_State *lua, int index);

/* Pushes the table that holds the contents of the one at `index`, and gives its index. */
int script_push_contents(lua_State *lua, int index);

/* The number of the guarded table at `index` among the constants; 0 for any other table. */
lua_Integer script_constant_number(lua_State *lua, int index);
void script_set_constant_number(lua_State *lua, int index, lua_Integer number);

/* What is worked out just once for a frozen table. Exploring plays a turn again for each of its branches, so going
 * through a long list each time would take quadratic time. */
typedef enum {
    SCRIPT_MEMO_LIST_LENGTH,
    SCRIPT_MEMO_WEIGHTS,
    SCRIPT_MEMO_DIE,
    SCRIPT_MEMO_FACE_VALUES,
    SCRIPT_MEMO_COUNT
} script_memo;

/* Pushes what was kept for the table at `index`, or gives false and pushes nothing. */
bool script_push_memo(lua_State *lua, int index, script_memo memo);

/* Keeps the value on top of the stack, which stays there, if the table at this absolute index is frozen. */
void script_keep_memo(lua_State *lua, int index, script_memo memo);

/* What `#` gives for the table at this absolute index: the length of a list, and for one with holes, one of its
 * borders. */
lua_Integer script_length(lua_State *lua, int table);

/* The same, but it leaves what it looked at on the stack. */
lua_Integer script_probe_length(lua_State *lua, int table);

/* The rest take the absolute index of a table's contents. */

/* Call after a script's walk through a whole table. A table keeps the slots of removed items, and a walk goes through
 * them without being charged. So in a turn of many walks some tables are shrunk, which no script can tell. */
void script_note_walk(lua_State *lua, int contents, uint64_t entries);

/* The length if the keys are exactly 1 to n, else -1. */
lua_Integer script_list_length(lua_State *lua, int contents);

/* Whether the value at `index` is a whole number, such as 2 or 2.0 but not "2". */
bool script_to_whole(lua_State *lua, int index, lua_Integer *number);

#endif
