/* Interned texts. A store has a shared, read-only base, which holds the script's own, and adds those made in play. */
#ifndef EK_SCRIPT_COMPILE_TEXTS_H
#define EK_SCRIPT_COMPILE_TEXTS_H

#include "base/value/flat.h"
#include "games/script/compile/runtime/values.h"

typedef struct {
    ek_symbol symbol;
    uint64_t quick_hash;
    uint64_t prefix; /* its first eight bytes, which settle most comparisons */
    int saved;       /* its number in a saved state, or -1 */
    int outcome;     /* its place among the setup's outcomes, or -1 */
    bool names_measure;
} text;

typedef struct text_store {
    const struct text_store *base; /* may be NULL */
    text **all;                    /* by number, the base's first */
    size_t count, capacity;
    uint32_t *index; /* hashed: the numbers of its own, plus 1 */
    size_t index_size;
    ek_arena arena;
} text_store;

bool texts_open(text_store *store, const text_store *base);
void texts_forget_own(text_store *store);
void texts_free(text_store *store);

/* RT_NIL without memory. */
rt_word texts_intern(text_store *store, const char *bytes, size_t length);

static inline text *text_of(const text_store *store, rt_word word) { return store->all[rt_text_place(word)]; }
static inline size_t texts_in_base(const text_store *store) { return store->base != NULL ? store->base->count : 0; }

int texts_compare_bytes(const text *a, const text *b);

static inline int texts_compare(const text *a, const text *b) {
    if (a->prefix != b->prefix) return a->prefix < b->prefix ? -1 : 1;
    return texts_compare_bytes(a, b);
}

#endif
