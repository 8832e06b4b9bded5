/* A Lua 5.4 script as a game, and the scripts that come with the program. docs/lua-reference.md describes the language
 * that a designer sees. */
#ifndef EK_GAMES_SCRIPT_H
#define EK_GAMES_SCRIPT_H

#include "engine/game.h"

/* Runs the script's top level and checks its declarations. `name` ("script" for a user's own) and `source` (UTF-8) are
 * copied. The caller releases the game through its `release`. Any thread may call this. */
const ek_game *ek_script_load(const char *name, const char *source, size_t size, const ek_budget *budget,
                              ek_error *error);

/* Names and sources are static text. `index` is below the count. */
size_t ek_bundled_count(void);
const char *ek_bundled_name(size_t index);
const char *ek_bundled_source(size_t index);

#endif
