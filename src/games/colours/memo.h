/* What a search has settled. Entries hold whole keys rather than hashes, so an answer is never a likely one. The table
 * starts small and grows on request up to the limit on a solve's memory; from then on, cheap results make way. */
#ifndef EK_GAMES_COLOURS_MEMO_H
#define EK_GAMES_COLOURS_MEMO_H

#include "base/budget.h"

enum { EK_MEMO_RESERVED_BITS = 8, EK_MEMO_WORDS = 6, EK_MEMO_LOCKS = 1024 };

/* Not all zeros. The low EK_MEMO_RESERVED_BITS of the first word are 0, as are the words past the memo's own count. */
typedef struct {
    uint64_t words[EK_MEMO_WORDS];
} ek_memo_key;

typedef struct {
    uint64_t *entries;
    size_t buckets, words;
    bool full_grown;
    bool shared; /* set it while several threads find and store */
    ek_account account;
    atomic_bool locks[EK_MEMO_LOCKS];
} ek_memo;

/* `memo` must be all zeros. */
bool ek_memo_open(ek_memo *memo, unsigned key_bits, const ek_budget *budget, ek_error *error);
void ek_memo_close(ek_memo *memo);

bool ek_memo_find(ek_memo *memo, const ek_memo_key *key, bool *won);

/* Starts to fetch what ek_memo_find will read. */
void ek_memo_prefetch(const ek_memo *memo, const ek_memo_key *key);

/* `nodes` is what the result cost. */
void ek_memo_store(ek_memo *memo, const ek_memo_key *key, bool won, uint64_t nodes);

/* Whether it is time to grow, after this many stores in all. */
bool ek_memo_crowded(const ek_memo *memo, uint64_t stores);

/* Keeps the entries. No other thread may be using the memo. */
bool ek_memo_grow(ek_memo *memo, ek_error *error);

#endif
