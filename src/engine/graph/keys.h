/* A set of byte strings, numbered from 0 in the order that they were first seen. */
#ifndef EK_GRAPH_KEYS_H
#define EK_GRAPH_KEYS_H

#include "engine/graph/work.h"

#define EK_NO_KEY UINT32_MAX

/* Open addressing. A slot keeps its hash, so neither a collision nor a larger table has to look at a key. */
typedef struct {
    uint32_t hash;
    uint32_t number_plus_one; /* 0 in an empty slot */
} ek_key_slot;

/* All zeros is empty. */
typedef struct {
    uint8_t *bytes;
    uint32_t *starts; /* of each key in `bytes`, and then the end of the last */
    uint32_t count;
    ek_key_slot *slots;
    uint32_t slot_count; /* a power of two */
} ek_keys;

/* The key's number, new or old; EK_NO_KEY after a failure. */
uint32_t ek_keys_add(ek_work *work, ek_keys *keys, const void *key, size_t size);

/* A large set misses the cache three times for each key. Keys that are added together can wait for memory together:
 * take each one's hash, prefetch each stage for all of them in turn, and then add them. */
enum { EK_KEY_PREFETCH_STAGES = 3 };
uint32_t ek_key_hash(const void *key, size_t size);
uint32_t ek_keys_add_hashed(ek_work *work, ek_keys *keys, const void *key, size_t size, uint32_t hash);

static inline void ek_keys_prefetch(const ek_keys *keys, uint32_t hash, int stage) {
    if (keys->count == 0) return;
    const ek_key_slot *slot = &keys->slots[hash & (keys->slot_count - 1)];
    if (stage == 0) {
        __builtin_prefetch(slot);
        return;
    }
    for (uint32_t index = hash; slot->hash != hash && slot->number_plus_one != 0;)
        slot = &keys->slots[++index & (keys->slot_count - 1)];
    if (slot->number_plus_one == 0) return;
    const uint32_t *start = &keys->starts[slot->number_plus_one - 1];
    __builtin_prefetch(stage == 1 ? (const void *)start : keys->bytes + *start);
}

/* For keys that are known to differ: append them all, which is quicker, and then index them once. */
bool ek_keys_append(ek_work *work, ek_keys *keys, const void *key, size_t size);
bool ek_keys_index(ek_work *work, ek_keys *keys);

/* The key's number, or EK_NO_KEY. */
uint32_t ek_keys_find(const ek_keys *keys, const void *key, size_t size);

/* Valid until the next key is added. */
static inline const uint8_t *ek_keys_at(const ek_keys *keys, uint32_t number, size_t *size) {
    *size = keys->starts[number + 1] - keys->starts[number];
    return keys->bytes + keys->starts[number];
}

void ek_keys_free(ek_work *work, ek_keys *keys); /* leaves an empty set */

#endif
