#include "base/text/map.h"

#include <stdint.h>
#include <string.h>

typedef struct ek_text_map_node {
    struct ek_text_map_node *children[4];
    const void *scope;
    const char *key;
    const void *value;
} node;

/* The seed is an address, which differs from run to run, so a request cannot bring keys that are known to collide. */
static uint64_t hash_of(const void *scope, const char *key) {
    static const char seed;
    uint64_t hash = (uintptr_t)&seed ^ (uintptr_t)scope << 16;
    do {
        hash = (hash ^ (uint8_t)*key) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    } while (*key++ != '\0');
    return hash;
}

static node **link_to(node **link, const void *scope, const char *key) {
    for (uint64_t hash = hash_of(scope, key); *link != NULL; hash <<= 2) {
        if ((*link)->scope == scope && strcmp((*link)->key, key) == 0) break;
        link = &(*link)->children[hash >> 62];
    }
    return link;
}

const void *ek_text_map_get(const ek_text_map *map, const void *scope, const char *key) {
    node *root = map->root;
    const node *found = *link_to(&root, scope, key);
    return found != NULL ? found->value : NULL;
}

const void *ek_text_map_add(ek_text_map *map, ek_arena *arena, const void *scope, const char *key, const void *value) {
    node **link = link_to(&map->root, scope, key);
    if (*link != NULL) return (*link)->value;
    *link = ek_arena_alloc(arena, 1, sizeof **link);
    if (*link != NULL) **link = (node){.scope = scope, .key = key, .value = value};
    return NULL;
}
