/* A map from text to pointers that lives in an arena. It is a hash trie, so it never has to grow or be freed. */
#ifndef EK_BASE_TEXT_MAP_H
#define EK_BASE_TEXT_MAP_H

#include "base/arena.h"

/* All zeros is an empty map. One map can serve many tables, since a key has a `scope`: any address, or NULL. */
typedef struct {
    struct ek_text_map_node *root;
} ek_text_map;

/* NULL for a key that is not there. */
const void *ek_text_map_get(const ek_text_map *map, const void *scope, const char *key);

/* Gives what the key already has, and then changes nothing; else NULL. The key is borrowed, and `value` is not NULL.
 * Without memory it sets `arena->failed`. */
const void *ek_text_map_add(ek_text_map *map, ek_arena *arena, const void *scope, const char *key, const void *value);

#endif
