/* A game's distinct endings, and the distinct sets of amounts that play adds to its counters, each under a number. */
#ifndef EK_EQUILIBRIUM_SCORES_H
#define EK_EQUILIBRIUM_SCORES_H

#include "engine/graph/keys.h"
#include "engine/tally/tally.h"

enum { EQ_NO_COUNTS = 0 };

typedef struct {
    int64_t name, amount; /* the name's number in `counters.names` */
} eq_count;

/* All zeros is empty. A function that gives a number gives EK_NO_KEY after a failure. */
typedef struct {
    ek_counters counters; /* of the turn in hand */
    ek_keys endings, counts;
    ek_bytes key;
} eq_scores;

uint32_t eq_scores_add_ending(ek_work *work, eq_scores *scores, const ek_ending *ending);
void eq_scores_ending(const eq_scores *scores, uint32_t number, ek_ending *ending); /* it borrows the names */

/* Numbers what `counters` now holds. */
uint32_t eq_scores_add_counts(ek_work *work, eq_scores *scores);
uint32_t eq_scores_sum(ek_work *work, eq_scores *scores, uint32_t counts, uint32_t more);

/* In the order of their names' numbers; valid until the next addition. */
const eq_count *eq_scores_counts(const eq_scores *scores, uint32_t number, size_t *count);

/* What a stretch of play adds to a measure. `ending` is EK_NO_KEY where the game goes on. */
double eq_scores_measure(const eq_scores *scores, uint32_t ending, uint32_t counts, uint32_t turns, const char *name);

/* Frees what the work's pool does not hold. */
void eq_scores_free(eq_scores *scores);

#endif
