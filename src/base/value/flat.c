#include "base/value/flat.h"

#include <stdlib.h>
#include <string.h>

/* FNV-1a. */
uint64_t ek_text_hash(const char *text, size_t length) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++) hash = (hash ^ (uint8_t)text[i]) * 0x100000001b3U;
    return hash;
}

static bool grow(ek_flat *flat, size_t extra) {
    if (extra > UINT32_MAX - flat->count) return false;
    size_t capacity = 2 * (flat->count + extra) + 64;
    ek_flat_node *nodes = realloc(flat->nodes, capacity * sizeof *nodes);
    if (nodes == NULL) return false;
    flat->nodes = nodes;
    flat->capacity = capacity;
    return true;
}

ek_flat_node *ek_flat_room(ek_flat *flat, size_t extra) {
    if (extra >= flat->capacity - flat->count && !grow(flat, extra)) flat->failed = true;
    return flat->failed ? NULL : flat->nodes + flat->count;
}

size_t ek_flat_add(ek_flat *flat, ek_flat_node node) {
    ek_flat_node *place = ek_flat_room(flat, 1);
    if (place == NULL) return 0;
    *place = node;
    return flat->count++;
}

void ek_flat_end_table(ek_flat *flat, size_t table) {
    if (flat->failed) return;
    ek_flat_node *node = &flat->nodes[table];
    node->span = (uint32_t)(flat->count - table - 1);
    node->value.integer = 0;
    for (const ek_flat_node *entry = node + 1; entry < ek_flat_next(node); entry = ek_flat_next(entry))
        node->value.integer++;
}

const ek_symbol *ek_flat_symbol(ek_flat *flat, const char *text, size_t length) {
    static const ek_symbol empty = {.text = ""};
    ek_symbol *symbol = ek_arena_alloc(&flat->symbols, 1, sizeof *symbol);
    const char *copy = ek_arena_text_n(&flat->symbols, text, length);
    flat->failed |= flat->symbols.failed;
    if (symbol == NULL || flat->failed) return &empty;
    *symbol = (ek_symbol){ek_text_hash(text, length), length, copy};
    return symbol;
}

const ek_flat_node *ek_flat_get(const ek_flat_node *table, const char *key) {
    size_t length = strlen(key);
    EK_FLAT_EACH (entry, table) {
        if (entry->key_kind != EK_FLAT_TEXT || entry->key.symbol->length != length) continue;
        if (memcmp(entry->key.symbol->text, key, length) == 0) return entry;
    }
    return NULL;
}

void ek_flat_clear(ek_flat *flat) {
    flat->count = 0;
    if (flat->symbols.size > 0) ek_arena_free(&flat->symbols);
}

void ek_flat_free(ek_flat *flat) {
    free(flat->nodes);
    ek_arena_free(&flat->symbols);
    *flat = (ek_flat){0};
}
