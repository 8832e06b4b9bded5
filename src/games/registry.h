/* The games that come with the program, and the way in for a designer's own. These may run Lua, so the HTTP thread
 * must not call those that take a budget. Give what they return to ek_game_release. */
#ifndef EK_GAMES_REGISTRY_H
#define EK_GAMES_REGISTRY_H

#include "engine/game.h"

/* The first game is the default one. */
size_t ek_registry_count(void);
const char *ek_registry_name(size_t index);
const ek_game *ek_registry_open(size_t index, const ek_budget *budget, ek_error *error);

/* Forgives spelling as ek_name_find does. An unknown name is EK_BAD_REQUEST on the field "game". */
const ek_game *ek_registry_find(const char *name, const ek_budget *budget, ek_error *error);

/* `source` is UTF-8 Lua text, and is copied. */
const ek_game *ek_registry_load_script(const char *source, size_t size, const ek_budget *budget, ek_error *error);

#endif
