/* Text keys such as `red_score`, `hand2` and `c4` belong to families, whose members differ in a side or a number. */
#ifndef EK_LEARNED_FEATURES_KEYS_H
#define EK_LEARNED_FEATURES_KEYS_H

#include "base/value/flat.h"

typedef struct {
    uint64_t family; /* a hash of the rest of the text */
    int32_t number;  /* the side from 1, or the only number in the text; else 0 */
    bool names_side;
} learned_key;

learned_key learned_read_key(const ek_symbol *key, const char *const *sides, size_t side_count);

#endif
