/* The names of measures, numbered from 0 in the order that they were added. A game may count hundreds of them, so they
 * are found by their hash. */
#ifndef EK_TALLY_NAMES_H
#define EK_TALLY_NAMES_H

#include "base/value/flat.h"

enum { EK_MAX_NAME = 64 }; /* bytes in the name of a side, an outcome or a measure */

#define EK_NO_NAME SIZE_MAX

typedef struct {
    uint64_t hash;
    char text[EK_MAX_NAME + 1];
} ek_measure_name;

/* All zeros is empty. */
typedef struct {
    ek_measure_name *items;
    size_t count, capacity; /* the capacity is a power of two */
    uint32_t *slots;        /* twice as many: a name's number plus one, or 0 */
} ek_names;

/* Borrows `text`. */
ek_symbol ek_symbol_of(const char *text);

static inline ek_symbol ek_names_symbol(const ek_names *names, size_t number) {
    return (ek_symbol){names->items[number].hash, __builtin_strlen(names->items[number].text),
                       names->items[number].text};
}

/* The name's number, or EK_NO_NAME. */
size_t ek_names_find(const ek_names *names, const ek_symbol *name);

/* Adds a name that is not there yet, as number `count`. False without memory. */
bool ek_names_add(ek_names *names, const ek_symbol *name);

void ek_names_free(ek_names *names); /* leaves them empty */

#endif
