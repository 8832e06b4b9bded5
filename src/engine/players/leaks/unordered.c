#include "engine/players/leaks/unordered.h"

#include "base/value/flat_forms.h"

typedef struct {
    void (*visit)(void *context, uint64_t feature);
    void *context;
} visitor;

static bool is_list(const ek_flat_node *table) {
    uint64_t position = 0;
    EK_FLAT_EACH (entry, table)
        if (entry->key_kind != EK_FLAT_INTEGER ||
            (uint64_t)entry->key.integer != (uint64_t)table[1].key.integer + position++)
            return false;
    return table->kind == EK_FLAT_TABLE;
}

static ek_flat_node key_of(const ek_flat_node *entry) {
    return (ek_flat_node){.kind = entry->key_kind, .value = entry->key};
}

static uint64_t hash_within(const ek_flat_node *value, uint64_t path, const visitor *told) {
    uint64_t hash = value->kind == EK_FLAT_TABLE ? 0 : ek_flat_hash(value);
    bool listed = is_list(value);
    EK_FLAT_EACH (entry, value) {
        ek_flat_node key = key_of(entry);
        uint64_t place = listed ? 1 : ek_flat_hash(&key);
        hash += ek_hash_word(ek_hash_word(0, place), hash_within(entry, ek_hash_word(path, place), told));
    }
    if (told != NULL) told->visit(told->context, ek_hash_word(path, hash));
    return hash;
}

uint64_t ek_unordered_hash(const ek_flat_node *value) { return hash_within(value, 0, NULL); }

void ek_visit_features(const ek_flat_node *value, void (*visit)(void *context, uint64_t feature), void *context) {
    hash_within(value, 0, &(visitor){visit, context});
}

static bool is_number(const ek_flat_node *value) {
    return value->kind == EK_FLAT_INTEGER || value->kind == EK_FLAT_BOOLEAN;
}

static bool is_reordered(const ek_flat_node *a, const ek_flat_node *b, ek_reordering *found) {
    *found = (ek_reordering){(size_t)a->value.integer, true, true};
    bool differs = false;
    const ek_flat_node *other = b + 1;
    EK_FLAT_EACH (item, a) {
        differs |= ek_unordered_hash(item) != ek_unordered_hash(other);
        found->of_numbers &= is_number(item) && is_number(other);
        found->differs_by_ones &=
            found->of_numbers && (uint64_t)item->value.integer - (uint64_t)other->value.integer + 1 <= 2;
        other = ek_flat_next(other);
    }
    return differs;
}

static void add_step(const ek_flat_node *entry, ek_bytes *path) {
    ek_flat_node key = key_of(entry);
    ek_bytes_add_byte(path, key.kind == EK_FLAT_TEXT ? '.' : '[');
    ek_flat_name(&key, path);
    if (key.kind != EK_FLAT_TEXT) ek_bytes_add_byte(path, ']');
}

bool ek_find_reordering(const ek_flat_node *a, const ek_flat_node *b, ek_reordering *found, ek_bytes *path) {
    if (a->kind != EK_FLAT_TABLE || b->kind != EK_FLAT_TABLE || a->value.integer != b->value.integer) return false;
    if (is_list(a) && is_reordered(a, b, found)) return true;
    const ek_flat_node *other = b + 1;
    size_t start = path->size;
    EK_FLAT_EACH (entry, a) {
        if (entry->kind == EK_FLAT_TABLE) {
            add_step(entry, path);
            if (ek_find_reordering(entry, other, found, path)) return true;
            path->size = start;
        }
        other = ek_flat_next(other);
    }
    return false;
}
