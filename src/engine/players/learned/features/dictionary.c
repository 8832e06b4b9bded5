#include "engine/players/learned/features/dictionary.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_BITS = 8 };

static bool allocate(learned_dictionary *dictionary, unsigned bits, uint32_t count) {
    *dictionary = (learned_dictionary){calloc((size_t)1 << bits, sizeof *dictionary->slots), bits, count};
    return dictionary->slots != NULL;
}

bool learned_dictionary_open(learned_dictionary *dictionary) { return allocate(dictionary, FIRST_BITS, 0); }

bool learned_dictionary_copy(learned_dictionary *copy, const learned_dictionary *dictionary) {
    if (!allocate(copy, dictionary->bits, dictionary->count)) return false;
    memcpy(copy->slots, dictionary->slots, learned_dictionary_bytes(dictionary));
    return true;
}

void learned_dictionary_free(learned_dictionary *dictionary) {
    free(dictionary->slots);
    *dictionary = (learned_dictionary){0};
}

static void place(learned_dictionary *dictionary, uint64_t slot) {
    size_t last = ((size_t)1 << dictionary->bits) - 1, at = slot >> (64 - dictionary->bits);
    while (dictionary->slots[at] != 0) at = (at + 1) & last;
    dictionary->slots[at] = slot;
}

static bool grow(learned_dictionary *dictionary) {
    learned_dictionary larger;
    if (!allocate(&larger, dictionary->bits + 1, dictionary->count)) return false;
    for (size_t at = 0; at < (size_t)1 << dictionary->bits; at++)
        if (dictionary->slots[at] != 0) place(&larger, dictionary->slots[at]);
    free(dictionary->slots);
    *dictionary = larger;
    return true;
}

uint32_t learned_dictionary_add(learned_dictionary *dictionary, uint64_t name) {
    if (dictionary->count == DICTIONARY_MAX_NAMES) return 0;
    if (dictionary->count >= (size_t)1 << (dictionary->bits - 2) && !grow(dictionary)) return 0;
    place(dictionary, (name & ~(uint64_t)DICTIONARY_MAX_NAMES) | ++dictionary->count);
    return dictionary->count;
}

void learned_dictionary_list(const learned_dictionary *dictionary, uint64_t *names) {
    for (size_t at = 0; at < (size_t)1 << dictionary->bits; at++) {
        uint64_t slot = dictionary->slots[at];
        if (slot != 0) names[(slot & DICTIONARY_MAX_NAMES) - 1] = slot & ~(uint64_t)DICTIONARY_MAX_NAMES;
    }
}
