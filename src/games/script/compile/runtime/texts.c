#include "games/script/compile/runtime/texts.h"

#include <stdlib.h>
#include <string.h>

#include "games/script/declare/names.h"

enum { FIRST_INDEX = 64 };

bool texts_open(text_store *store, const text_store *base) {
    *store = (text_store){.base = base};
    store->count = texts_in_base(store);
    store->capacity = store->count + FIRST_INDEX;
    store->all = malloc(store->capacity * sizeof(text *));
    if (store->all != NULL && base != NULL) memcpy(store->all, base->all, base->count * sizeof(text *));
    return store->all != NULL;
}

void texts_forget_own(text_store *store) {
    ek_arena_free(&store->arena);
    free(store->index);
    store->index = NULL;
    store->index_size = 0;
    store->count = texts_in_base(store);
}

void texts_free(text_store *store) {
    texts_forget_own(store);
    free(store->all);
}

/* Eight bytes at a time: a symbol's own hash takes a multiplication for each, and is needed only for a new text. */
static uint64_t quick_hash(const char *bytes, size_t length) {
    uint64_t hash = length, word = 0;
    for (; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = (hash ^ hash >> 29 ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    }
    for (word = 0; length > 0; length--) word = word << 8 | (uint8_t)bytes[length - 1];
    return (hash ^ hash >> 29 ^ word) * UINT64_C(0x9E3779B97F4A7C15);
}

/* The text's place in the index, or the empty one where it would go. */
static uint32_t *find(const text_store *store, const char *bytes, size_t length, uint64_t hash) {
    for (size_t place = hash >> 40;; place++) {
        uint32_t *entry = &store->index[place & (store->index_size - 1)];
        if (*entry == 0) return entry;
        const text *held = store->all[*entry - 1];
        if (held->quick_hash == hash && held->symbol.length == length && memcmp(held->symbol.text, bytes, length) == 0)
            return entry;
    }
}

static bool make_room(text_store *store) {
    if (store->count == store->capacity) {
        text **all = realloc(store->all, 2 * store->capacity * sizeof(text *));
        if (all == NULL) return false;
        store->all = all;
        store->capacity *= 2;
    }
    if (2 * (store->count - texts_in_base(store)) < store->index_size) return true;
    size_t size = store->index_size > 0 ? 2 * store->index_size : FIRST_INDEX;
    uint32_t *index = calloc(size, sizeof *index);
    if (index == NULL) return false;
    free(store->index);
    store->index = index;
    store->index_size = size;
    for (size_t number = texts_in_base(store); number < store->count; number++) {
        const text *held = store->all[number];
        *find(store, held->symbol.text, held->symbol.length, held->quick_hash) = (uint32_t)number + 1;
    }
    return true;
}

static text *copy_of(ek_arena *arena, ek_symbol symbol, uint64_t hash) {
    text *made = ek_arena_alloc(arena, 1, sizeof *made + symbol.length + 1);
    if (made == NULL) return NULL;
    symbol.text = memcpy(made + 1, symbol.text, symbol.length);
    *made = (text){.symbol = symbol, .quick_hash = hash, .saved = -1, .outcome = -1};
    made->names_measure = script_text_name_fault(symbol.text, symbol.length, SCRIPT_MEASURE_NAME) == NULL;
    for (size_t i = 0; i < 8; i++) made->prefix = made->prefix << 8 | (i < symbol.length ? (uint8_t)symbol.text[i] : 0);
    return made;
}

rt_word texts_intern(text_store *store, const char *bytes, size_t length) {
    uint64_t hash = quick_hash(bytes, length);
    uint32_t shared = store->base != NULL && store->base->index != NULL ? *find(store->base, bytes, length, hash) : 0;
    if (shared != 0) return rt_text(shared - 1);
    if (!make_room(store)) return RT_NIL;
    uint32_t *entry = find(store, bytes, length, hash);
    if (*entry == 0) {
        store->all[store->count] =
            copy_of(&store->arena, (ek_symbol){ek_text_hash(bytes, length), length, bytes}, hash);
        if (store->all[store->count] == NULL) return RT_NIL;
        *entry = (uint32_t)++store->count;
    }
    return rt_text(*entry - 1);
}

int texts_compare_bytes(const text *a, const text *b) {
    size_t left = a->symbol.length, right = b->symbol.length;
    int order = memcmp(a->symbol.text, b->symbol.text, left < right ? left : right);
    return order != 0 ? order : (left > right) - (left < right);
}
