/* Numbers names from 1 in the order in which they come. It keeps 44 bits of each, so a slot is one word, and is at most
 * a quarter full, so a look-up is nearly always one probe. */
#ifndef EK_LEARNED_FEATURES_DICTIONARY_H
#define EK_LEARNED_FEATURES_DICTIONARY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DICTIONARY_NUMBER_BITS = 20, DICTIONARY_MAX_NAMES = (1 << DICTIONARY_NUMBER_BITS) - 1 };

typedef struct {
    uint64_t *slots; /* a name's high bits and its number; 0 is empty */
    unsigned bits;   /* there are 2^bits slots */
    uint32_t count;
} learned_dictionary;

/* These give false without memory. Free the dictionary either way. */
bool learned_dictionary_open(learned_dictionary *dictionary);
bool learned_dictionary_copy(learned_dictionary *copy, const learned_dictionary *dictionary);
void learned_dictionary_free(learned_dictionary *dictionary);

/* The name's number, or 0. */
static inline uint32_t learned_dictionary_find(const learned_dictionary *dictionary, uint64_t name) {
    size_t last = ((size_t)1 << dictionary->bits) - 1;
    for (size_t at = name >> (64 - dictionary->bits);; at = (at + 1) & last) {
        uint64_t slot = dictionary->slots[at];
        if ((slot ^ name) >> DICTIONARY_NUMBER_BITS == 0 || slot == 0) return (uint32_t)slot & DICTIONARY_MAX_NAMES;
    }
}

/* For a name that is not there yet. Gives its number, or 0 without memory or room. */
uint32_t learned_dictionary_add(learned_dictionary *dictionary, uint64_t name);

/* Sets names[n - 1] to what is kept of name number n. Adding those in order makes an equal dictionary. */
void learned_dictionary_list(const learned_dictionary *dictionary, uint64_t *names);

static inline size_t learned_dictionary_bytes(const learned_dictionary *dictionary) {
    return sizeof *dictionary->slots << dictionary->bits;
}

#endif
