#include "games/script/compile/runtime/texts.h"

#include <endian.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "games/script/declare/names.h"

enum { FIRST_INDEX = 64 };

_Static_assert(offsetof(ek_symbol, length) == offsetof(rt_spelling, length) &&
                   offsetof(ek_symbol, text) == offsetof(rt_spelling, bytes) &&
                   sizeof(ek_symbol) <= offsetof(rt_spelling, prefix),
               "a spelling starts with a symbol");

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

static inline uint64_t read_bytes(const char *bytes, size_t count) {
    uint64_t word = 0;
    memcpy(&word, bytes, count);
    return word;
}

/* All of up to eight bytes, some perhaps twice, without a loop. */
static inline uint64_t short_word(const char *bytes, size_t length) {
    if (length >= 4) return read_bytes(bytes, 4) << 32 | read_bytes(bytes + length - 4, 4);
    if (length == 0) return 0;
    return read_bytes(bytes, 1) << 16 | read_bytes(bytes + length / 2, 1) << 8 | read_bytes(bytes + length - 1, 1);
}

/* Eight bytes at a time: a symbol's own hash takes a multiplication for each, and is needed only for a new text. */
static inline uint32_t quick_hash(const char *bytes, size_t length) {
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = length * odd;
    for (size_t at = 0; at + 8 < length; at += 8) hash = (hash ^ hash >> 29 ^ read_bytes(bytes + at, 8)) * odd;
    hash = (hash ^ hash >> 29 ^ (length > 8 ? read_bytes(bytes + length - 8, 8) : short_word(bytes, length))) * odd;
    return (uint32_t)((hash ^ hash >> 32) * odd >> 32);
}

static inline bool spells(const ek_symbol *symbol, const char *bytes, size_t length) {
    if (symbol->length != length) return false;
    return length <= 8 ? short_word(symbol->text, length) == short_word(bytes, length)
                       : memcmp(symbol->text, bytes, length) == 0;
}

/* The text's place in the index, or the empty one where it would go. */
static inline text_entry *find(const text_store *store, const char *bytes, size_t length, uint32_t hash) {
    for (size_t place = hash;; place++) {
        text_entry *entry = &store->index[place & (store->index_size - 1)];
        if (entry->number == 0) return entry;
        if (entry->hash == hash && spells(&store->all[entry->number - 1]->symbol, bytes, length)) return entry;
    }
}

static bool make_room(text_store *store) {
    if (store->count == store->capacity) {
        text **all = realloc(store->all, 2 * store->capacity * sizeof(text *));
        if (all == NULL) return false;
        store->all = all;
        store->capacity *= 2;
    }
    if (4 * (store->count - texts_in_base(store)) < store->index_size) return true;
    size_t size = store->index_size > 0 ? 4 * store->index_size : FIRST_INDEX;
    text_entry *index = calloc(size, sizeof *index);
    if (index == NULL) return false;
    for (size_t old = 0; old < store->index_size; old++) {
        if (store->index[old].number == 0) continue;
        size_t place = store->index[old].hash;
        while (index[place & (size - 1)].number != 0) place++;
        index[place & (size - 1)] = store->index[old];
    }
    free(store->index);
    store->index = index;
    store->index_size = size;
    return true;
}

static bool may_name_measure(const text *spelt) {
    return script_text_name_fault(spelt->symbol.text, spelt->symbol.length, SCRIPT_MEASURE_NAME) == NULL;
}

bool texts_names_measure(text_store *store, rt_word word) {
    text *spelt = text_of(store, word);
    if (!spelt->names_measure && rt_text_place(word) >= texts_in_base(store))
        spelt->names_measure = may_name_measure(spelt);
    return spelt->names_measure;
}

/* Threads will share a store without a base, so nothing about its texts is left for later. */
static __attribute__((noinline)) rt_word add(text_store *store, const char *bytes, size_t length, uint32_t hash) {
    text *made = make_room(store) ? ek_arena_alloc(&store->arena, 1, sizeof *made + length + TEXT_PADDING) : NULL;
    if (made == NULL) return RT_NIL;
    made->symbol = (ek_symbol){ek_text_hash(bytes, length), length, memcpy(made + 1, bytes, length)};
    made->spelling.prefix = be64toh(read_bytes(made->symbol.text, 8));
    made->saved = made->outcome = -1;
    made->has_nul = memchr(bytes, 0, length) != NULL;
    made->names_measure = store->base == NULL && may_name_measure(made);
    store->all[store->count++] = made;
    *find(store, bytes, length, hash) = (text_entry){hash, (uint32_t)store->count};
    return rt_text(store->count - 1);
}

rt_word texts_intern(text_store *store, const char *bytes, size_t length) {
    uint32_t hash = quick_hash(bytes, length);
    uint32_t number = store->index != NULL ? find(store, bytes, length, hash)->number : 0;
    if (number == 0 && store->base != NULL && store->base->index != NULL)
        number = find(store->base, bytes, length, hash)->number;
    return number != 0 ? rt_text(number - 1) : add(store, bytes, length, hash);
}

int texts_compare_bytes(const text *a, const text *b) {
    size_t left = a->symbol.length, right = b->symbol.length;
    int order = memcmp(a->symbol.text, b->symbol.text, left < right ? left : right);
    return order != 0 ? order : (left > right) - (left < right);
}
