#include "engine/tally/names.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 4 };

ek_symbol ek_symbol_of(const char *text) {
    size_t length = strnlen(text, EK_MAX_NAME);
    return (ek_symbol){ek_text_hash(text, length), length, text};
}

static size_t first_slot(const ek_names *names, uint64_t hash) {
    return (hash ^ hash >> 32) & (2 * names->capacity - 1);
}

static size_t next_slot(const ek_names *names, size_t slot) { return (slot + 1) & (2 * names->capacity - 1); }

size_t ek_names_find(const ek_names *names, const ek_symbol *name) {
    if (names->count == 0) return EK_NO_NAME;
    for (size_t slot = first_slot(names, name->hash); names->slots[slot] != 0; slot = next_slot(names, slot)) {
        const ek_measure_name *held = &names->items[names->slots[slot] - 1];
        if (held->hash == name->hash && strncmp(held->text, name->text, EK_MAX_NAME) == 0)
            return names->slots[slot] - 1;
    }
    return EK_NO_NAME;
}

static void index_name(ek_names *names, size_t number) {
    size_t slot = first_slot(names, names->items[number].hash);
    while (names->slots[slot] != 0) slot = next_slot(names, slot);
    names->slots[slot] = (uint32_t)number + 1;
}

static bool enlarge(ek_names *names) {
    size_t capacity = names->capacity == 0 ? FIRST_CAPACITY : 2 * names->capacity;
    ek_measure_name *items = realloc(names->items, capacity * sizeof *items);
    if (items == NULL) return false;
    names->items = items;
    uint32_t *slots = calloc(2 * capacity, sizeof *slots);
    if (slots == NULL) return false;
    free(names->slots);
    names->slots = slots;
    names->capacity = capacity;
    for (size_t number = 0; number < names->count; number++) index_name(names, number);
    return true;
}

bool ek_names_add(ek_names *names, const ek_symbol *name) {
    if (names->count == names->capacity && !enlarge(names)) return false;
    ek_measure_name *added = &names->items[names->count];
    *added = (ek_measure_name){.hash = name->hash};
    memcpy(added->text, name->text, strnlen(name->text, EK_MAX_NAME));
    index_name(names, names->count++);
    return true;
}

void ek_names_free(ek_names *names) {
    free(names->items);
    free(names->slots);
    *names = (ek_names){0};
}
