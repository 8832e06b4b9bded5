/* A set of byte strings, numbered from 0 in the order that they were first seen. */
#ifndef EK_CHAIN_KEYS_H
#define EK_CHAIN_KEYS_H

#include "engine/graph/work.h"

#define EK_NO_KEY UINT32_MAX

/* All zeros is empty. */
typedef struct {
    uint8_t *bytes;
    uint32_t *starts; /* of each key in `bytes`, and then the end of the last */
    uint32_t count;
    struct ek_key_slot *slots;
    uint32_t slot_count; /* a power of two */
} ek_keys;

/* The key's number, new or old; EK_NO_KEY after a failure. */
uint32_t ek_keys_add(ek_work *work, ek_keys *keys, const void *key, size_t size);

/* The key's number, or EK_NO_KEY. */
uint32_t ek_keys_find(const ek_keys *keys, const void *key, size_t size);

/* Valid until the next key is added. */
static inline const uint8_t *ek_keys_at(const ek_keys *keys, uint32_t number, size_t *size) {
    *size = keys->starts[number + 1] - keys->starts[number];
    return keys->bytes + keys->starts[number];
}

void ek_keys_free(ek_work *work, ek_keys *keys); /* leaves an empty set */

#endif
