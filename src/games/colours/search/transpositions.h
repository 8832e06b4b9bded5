/* The transposition table: what a search has settled. Entries hold whole keys rather than hashes, so an answer is never
 * a likely one. The table starts small and grows on request up to the limit on a solve's memory; from then on, cheap
 * results make way. */
#ifndef EK_GAMES_COLOURS_TRANSPOSITIONS_H
#define EK_GAMES_COLOURS_TRANSPOSITIONS_H

#include "base/budget.h"

enum { EK_KEY_RESERVED_BITS = 8, EK_KEY_WORDS = 6 };

/* Not all zeros. The low EK_KEY_RESERVED_BITS of the first word are 0, as are the words past the table's own count. */
typedef struct {
    uint64_t words[EK_KEY_WORDS];
} ek_position_key;

/* One thread at a time. */
typedef struct {
    uint64_t *entries;
    size_t buckets, words;
    bool full_grown;
    ek_account account;
} ek_transpositions;

/* `table` must be all zeros. */
bool ek_transpositions_open(ek_transpositions *table, unsigned key_bits, const ek_budget *budget, ek_error *error);
void ek_transpositions_close(ek_transpositions *table);

bool ek_transpositions_find(const ek_transpositions *table, const ek_position_key *key, bool *won);

/* Starts to fetch what ek_transpositions_find will read. */
void ek_transpositions_prefetch(const ek_transpositions *table, const ek_position_key *key);

/* `nodes` is what the result cost. */
void ek_transpositions_store(ek_transpositions *table, const ek_position_key *key, bool won, uint64_t nodes);

/* Whether it is time to grow, after this many stores in all. */
bool ek_transpositions_crowded(const ek_transpositions *table, uint64_t stores);

/* Keeps the entries. */
bool ek_transpositions_grow(ek_transpositions *table, ek_error *error);

#endif
