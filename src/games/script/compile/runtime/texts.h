/* Interned texts. A store has a shared, read-only base, which holds the script's own, and adds those made in play. */
#ifndef EK_SCRIPT_COMPILE_TEXTS_H
#define EK_SCRIPT_COMPILE_TEXTS_H

#include "base/value/flat.h"
#include "games/script/compile/runtime/values.h"

enum { TEXT_PADDING = 16 }; /* bytes that may be read after any place in a text */

typedef struct {
    union {
        ek_symbol symbol;
        rt_spelling spelling; /* the same, and more, for generated code */
    };
    int saved;   /* its number in a saved state, or -1 */
    int outcome; /* its place among the setup's outcomes, or -1 */
    bool has_nul;
    bool names_measure; /* false until it is known to */
} text;

typedef struct {
    uint32_t hash, number; /* the second plus 1, or 0 in an empty entry */
} text_entry;

typedef struct text_store {
    const struct text_store *base; /* may be NULL */
    text **all;                    /* by number, the base's first */
    size_t count, capacity;
    text_entry *index; /* hashed, of its own */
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

/* Notes the answer, in a text of the store's own. */
bool texts_names_measure(text_store *store, rt_word word);

int texts_compare_bytes(const text *a, const text *b);

static inline int texts_compare(const text *a, const text *b) {
    if (a->spelling.prefix != b->spelling.prefix) return a->spelling.prefix < b->spelling.prefix ? -1 : 1;
    return texts_compare_bytes(a, b);
}

#endif
