/* The running totals of one game's counters: measures that a game adds to as it goes, outside its state. Names keep
 * their numbers from game to game, and a game costs only as much as the counters that it uses. */
#ifndef EK_TALLY_COUNTERS_H
#define EK_TALLY_COUNTERS_H

#include "engine/oracle.h"
#include "engine/tally/names.h"

enum { EK_MAX_COUNTERS = 512 };

#define EK_MAX_MEASURE_VALUE (INT64_C(1) << 31) /* of either sign */

typedef struct {
    uint32_t name; /* its number in `names` */
    int64_t total;
} ek_counter;

/* All zeros is empty. */
typedef struct {
    ek_names names;
    ek_counter *used; /* those that this game has counted, even if only by 0 */
    size_t used_count;
    uint32_t *places;   /* by name: its place in `used`, which is stale unless that entry has the name */
    bool out_of_memory; /* sticky; a tally that gets these counters takes it over */
} ek_counters;

/* A refusal changes no total. */
ek_count_result ek_counters_add(ek_counters *counters, const ek_symbol *name, int64_t amount);

/* The same for a name that it has already, by its number. */
ek_count_result ek_counters_add_to(ek_counters *counters, size_t number, int64_t amount);

/* Starts the next game. */
static inline void ek_counters_clear(ek_counters *counters) { counters->used_count = 0; }

/* NULL where this game has not counted the name. */
const ek_counter *ek_counters_find(const ek_counters *counters, const char *name);

/* 0 where this game has not counted the name. */
int64_t ek_counters_value(const ek_counters *counters, const char *name);

void ek_counters_free(ek_counters *counters); /* leaves them empty */

#endif
