/* A script as a game: its text, what was read off that, and its bytecode. Read-only once it is loaded. */
#ifndef EK_SCRIPT_PROGRAM_H
#define EK_SCRIPT_PROGRAM_H

#include <lua.h>

#include "engine/game.h"
#include "games/script/load/source.h"
#include "games/script/load/usage.h"

typedef struct {
    ek_game game;
    ek_game interpreted; /* `game` as it was before the compiler put its own functions there */
    struct compile_history *history;
    ek_arena arena;
    script_source source;
    script_usage usage;
    ek_bytes compiled;      /* as lua_dump writes it */
    const bool *digit_keys; /* for each rule, as script_converter found its default */
} script_game;

static inline const script_game *script_game_of(const ek_setup *setup) { return (const script_game *)setup->game; }

/* Refuses what is too long, is bytecode or is not UTF-8. */
bool script_check_text(const char *text, size_t size, ek_error *error);

/* Fills `source`, `compiled` and `usage` from the game's text. The caller frees `scratch`, since this may raise. */
void script_parse(lua_State *lua, script_game *script, ek_bytes *scratch);

/* Zeroed room in the script's arena; it raises rather than give NULL. */
void *script_alloc(lua_State *lua, script_game *script, size_t count, size_t size);

#endif
