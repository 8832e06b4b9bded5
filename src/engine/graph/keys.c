#include "engine/graph/keys.h"

#include <string.h>

#include "base/random.h"

enum { FIRST_SLOT_COUNT = 256, INDEXED_TOGETHER = 32 };

static uint64_t mix(uint64_t hash, uint64_t word) {
    ek_uint128 product = (ek_uint128)(hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static uint64_t word_at(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

uint32_t ek_key_hash(const void *bytes, size_t size) {
    const uint8_t *key = bytes;
    uint64_t hash = size * UINT64_C(0xd1b54a32d192ed03), last = 0;
    for (size_t at = 0; at + sizeof last < size; at += sizeof last) hash = mix(hash, word_at(key + at));
    if (size >= sizeof last) {
        last = word_at(key + size - sizeof last);
    } else {
        for (size_t at = 0; at < size; at++) last = last << 8 | key[at];
    }
    return (uint32_t)(mix(mix(hash, last), 0) >> 32);
}

/* The slot that holds the key, or the empty one where it belongs. */
static ek_key_slot *slot_for(const ek_keys *keys, const void *key, size_t size, uint32_t hash) {
    for (uint32_t index = hash;; index++) {
        ek_key_slot *slot = &keys->slots[index & (keys->slot_count - 1)];
        if (slot->number_plus_one == 0) return slot;
        if (slot->hash != hash) continue;
        size_t held_size;
        const uint8_t *held = ek_keys_at(keys, slot->number_plus_one - 1, &held_size);
        if (held_size == size && (size == 0 || memcmp(held, key, size) == 0)) return slot;
    }
}

static void place(ek_key_slot *slots, uint32_t slot_count, ek_key_slot slot) {
    uint32_t index = slot.hash & (slot_count - 1);
    while (slots[index].number_plus_one != 0) index = (index + 1) & (slot_count - 1);
    slots[index] = slot;
}

static bool enlarge(ek_work *work, ek_keys *keys) {
    uint32_t slot_count = keys->slot_count == 0 ? FIRST_SLOT_COUNT : 2 * keys->slot_count;
    ek_key_slot *slots;
    if (!EK_ALLOC(work, slots, slot_count)) return false;
    for (uint32_t old = 0; old < keys->slot_count; old++) {
        ek_work_tick(work, 1);
        if (keys->slots[old].number_plus_one != 0) place(slots, slot_count, keys->slots[old]);
    }
    ek_work_free(work, keys->slots);
    keys->slots = slots;
    keys->slot_count = slot_count;
    return true;
}

bool ek_keys_append(ek_work *work, ek_keys *keys, const void *key, size_t size) {
    size_t start = keys->count == 0 ? 0 : keys->starts[keys->count];
    if (start + size > UINT32_MAX)
        return ek_fail(work->error, EK_BEYOND_LIMIT, NULL, "The game's states pass the limit of 4 GiB.");
    if (!EK_RESERVE(work, keys->starts, keys->count + 2) || !EK_RESERVE(work, keys->bytes, start + size)) return false;
    if (size > 0) memcpy(keys->bytes + start, key, size);
    keys->starts[keys->count++] = (uint32_t)start;
    keys->starts[keys->count] = (uint32_t)(start + size);
    return true;
}

uint32_t ek_keys_add_hashed(ek_work *work, ek_keys *keys, const void *key, size_t size, uint32_t hash) {
    if (keys->count >= keys->slot_count / 8 * 5 && !enlarge(work, keys)) return EK_NO_KEY;
    ek_key_slot *slot = slot_for(keys, key, size, hash);
    if (slot->number_plus_one == 0) {
        if (!ek_keys_append(work, keys, key, size)) return EK_NO_KEY;
        *slot = (ek_key_slot){hash, keys->count};
    }
    return slot->number_plus_one - 1;
}

uint32_t ek_keys_add(ek_work *work, ek_keys *keys, const void *key, size_t size) {
    return ek_keys_add_hashed(work, keys, key, size, ek_key_hash(key, size));
}

bool ek_keys_index(ek_work *work, ek_keys *keys) {
    if (keys->count == 0) return true;
    keys->slot_count = FIRST_SLOT_COUNT;
    while (keys->count > keys->slot_count / 8 * 5) keys->slot_count *= 2;
    if (!EK_ALLOC(work, keys->slots, keys->slot_count)) return false;
    for (uint32_t number = 0; number < keys->count;) {
        ek_key_slot batch[INDEXED_TOGETHER];
        size_t count = 0, size;
        for (; count < INDEXED_TOGETHER && number < keys->count; count++) {
            const uint8_t *key = ek_keys_at(keys, number++, &size);
            batch[count] = (ek_key_slot){ek_key_hash(key, size), number};
            ek_keys_prefetch(keys, batch[count].hash, 0);
        }
        for (size_t i = 0; i < count; i++) place(keys->slots, keys->slot_count, batch[i]);
        ek_work_tick(work, 4 * count);
    }
    return true;
}

uint32_t ek_keys_find(const ek_keys *keys, const void *key, size_t size) {
    return keys->count == 0 ? EK_NO_KEY : slot_for(keys, key, size, ek_key_hash(key, size))->number_plus_one - 1;
}

void ek_keys_free(ek_work *work, ek_keys *keys) {
    ek_work_free(work, keys->bytes);
    ek_work_free(work, keys->starts);
    ek_work_free(work, keys->slots);
    *keys = (ek_keys){0};
}
