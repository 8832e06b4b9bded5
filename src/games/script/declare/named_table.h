/* An optional global table of named things, such as `rules` or `strategies`. */
#ifndef EK_SCRIPT_NAMED_TABLE_H
#define EK_SCRIPT_NAMED_TABLE_H

#include "games/script/declare/names.h"
#include "games/script/load/program.h"

typedef struct {
    int contents, line; /* its stack index, and where it is assigned */
    const char **names; /* in the order of the text, and in the script's arena */
    size_t count;
} script_named_table;

/* Pushes its contents, and checks its names. */
script_named_table script_push_named_table(lua_State *lua, script_game *script, const char *global,
                                           script_name_kind kind);

#endif
