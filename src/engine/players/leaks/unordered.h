/* Flat values as they are when the order within their lists does not count. A list is a table whose keys are
 * consecutive whole numbers. */
#ifndef EK_LEAKS_UNORDERED_H
#define EK_LEAKS_UNORDERED_H

#include "base/value/flat.h"

uint64_t ek_unordered_hash(const ek_flat_node *value);

/* Calls `visit` for the value and each one within it, with a hash of what it is and where, list positions aside. */
void ek_visit_features(const ek_flat_node *value, void (*visit)(void *context, uint64_t feature), void *context);

typedef struct {
    size_t length;
    bool of_numbers;      /* or of booleans */
    bool differs_by_ones; /* each item is within 1 of the other list's, as when a count has moved */
} ek_reordering;

/* For two values with equal unordered hashes: finds the first list that they order differently, and appends its path,
 * such as ".piles[2]". False if there is none. */
bool ek_find_reordering(const ek_flat_node *a, const ek_flat_node *b, ek_reordering *found, ek_bytes *path);

#endif
