/* A value laid out flat, in depth-first order. It is how a game shows a view, an option or a tag to a player, which
 * may ask at every decision: filling one allocates nothing once it has grown, and reading it is a scan of one array.
 *
 * A table's entries follow it in one fixed order: numbers ascending, then texts by their bytes, then false and true.
 * So equal values give equal nodes. A list is a table with the keys 1 to n. */
#ifndef EK_BASE_VALUE_FLAT_H
#define EK_BASE_VALUE_FLAT_H

#include "base/value/value.h"

typedef struct {
    uint64_t hash; /* ek_text_hash of the bytes */
    size_t length;
    const char *text; /* any bytes, with a NUL after them */
} ek_symbol;

typedef enum { EK_FLAT_NIL, EK_FLAT_BOOLEAN, EK_FLAT_INTEGER, EK_FLAT_REAL, EK_FLAT_TEXT, EK_FLAT_TABLE } ek_flat_kind;

typedef union {
    int64_t integer; /* also a boolean, as 0 or 1; and a table's number of entries */
    double real;
    const ek_symbol *symbol; /* lasts until the next ek_flat_clear, or longer */
} ek_atom;

typedef struct {
    uint8_t key_kind, kind; /* ek_flat_kind; a root's key is nil */
    uint32_t span;          /* the nodes within a table, at any depth; 0 for any other kind */
    ek_atom key, value;
} ek_flat_node;

/* Any number of values, one after another. All zeros is empty, and a failure is sticky. One thread at a time. */
typedef struct {
    ek_flat_node *nodes;
    size_t count, capacity;
    ek_arena symbols; /* those that the game does not keep itself */
    bool failed;
} ek_flat;

/* The same on every machine. */
uint64_t ek_text_hash(const char *text, size_t length);

/* Folds one more word into a hash. */
static inline uint64_t ek_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    hash = (hash ^ hash >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return hash ^ hash >> 32;
}

/* Makes room for `extra` more nodes and gives their place, or NULL. The caller advances `count`. */
ek_flat_node *ek_flat_room(ek_flat *flat, size_t extra);

/* Appends a node and gives its index. After a table's entries, give that index to ek_flat_end_table. */
size_t ek_flat_add(ek_flat *flat, ek_flat_node node);
void ek_flat_end_table(ek_flat *flat, size_t table);

/* A copy of the text, or an empty symbol without memory. */
const ek_symbol *ek_flat_symbol(ek_flat *flat, const char *text, size_t length);

/* The node after this value and all that it holds. */
static inline const ek_flat_node *ek_flat_next(const ek_flat_node *node) { return node + 1 + node->span; }

/* Runs no time for a value that is not a table. */
#define EK_FLAT_EACH(entry, table)                                                                                     \
    for (const ek_flat_node *(entry) = (table) + 1; (entry) < ek_flat_next(table); (entry) = ek_flat_next(entry))

/* The entry of a table under this text, or NULL. */
const ek_flat_node *ek_flat_get(const ek_flat_node *table, const char *key);

void ek_flat_clear(ek_flat *flat);
void ek_flat_free(ek_flat *flat);

#endif
