/* The process's most recently used trained players. A hit only saves time: it is the player that training would give.
 * Any thread may call. */
#ifndef EK_LEARNED_CACHE_H
#define EK_LEARNED_CACHE_H

#include "engine/players/learned/model.h"

enum { LEARNED_CACHE_MODELS = 64, LEARNED_CACHE_BYTES = 64 << 20 };

/* A reference for the caller to release, or NULL. */
learned_model *learned_cache_find(const ek_bytes *key);

/* Takes a reference of its own to a finished model. */
void learned_cache_keep(learned_model *model);

void learned_cache_clear(void);

#endif
