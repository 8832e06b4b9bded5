#include "games/colours/memo.h"

#include <sched.h>
#include <string.h>
#include <sys/mman.h>

#include "base/random.h"

/* An entry's reserved bits hold the logarithm of its cost, above one bit for a win. */
enum { BUCKET_ENTRIES = 4, FIRST_BUCKETS = 256, GROWTH = 2, RESULT_MASK = (1 << EK_MEMO_RESERVED_BITS) - 1 };

/* A table of this size that the server has no room to grow is still worth searching with. */
static const size_t useful_bytes = 64 * EK_MIB;

static size_t bytes_of(const ek_memo *memo, size_t buckets) {
    return buckets * BUCKET_ENTRIES * memo->words * sizeof *memo->entries;
}

bool ek_memo_open(ek_memo *memo, unsigned key_bits, const ek_budget *budget, ek_error *error) {
    memo->words = (key_bits + 63) / 64;
    memo->buckets = FIRST_BUCKETS;
    memo->account = ek_account_open(budget, budget->limits.solve_bytes, "A tree search");
    memo->entries = ek_account_alloc(&memo->account, 1, bytes_of(memo, memo->buckets), error);
    return memo->entries != NULL;
}

void ek_memo_close(ek_memo *memo) {
    ek_account_free(&memo->account, memo->entries, bytes_of(memo, memo->buckets));
    memo->entries = NULL;
}

static size_t bucket_of(const ek_memo *memo, const uint64_t *words) {
    uint64_t hash = words[0] >> EK_MEMO_RESERVED_BITS;
    for (size_t i = 1; i <= memo->words; i++) {
        ek_uint128 product = (ek_uint128)(hash + i) * UINT64_C(0x9e3779b97f4a7c15);
        hash = (uint64_t)(product >> 64) ^ (uint64_t)product ^ (i < memo->words ? words[i] : 0);
    }
    return (size_t)((ek_uint128)hash * memo->buckets >> 64);
}

static uint64_t *lock_bucket(ek_memo *memo, size_t bucket) {
    while (memo->shared && atomic_exchange_explicit(&memo->locks[bucket % EK_MEMO_LOCKS], true, memory_order_acquire))
        sched_yield();
    return memo->entries + bucket * BUCKET_ENTRIES * memo->words;
}

static void unlock_bucket(ek_memo *memo, size_t bucket) {
    if (memo->shared) atomic_store_explicit(&memo->locks[bucket % EK_MEMO_LOCKS], false, memory_order_release);
}

static bool holds(const ek_memo *memo, const uint64_t *entry, const uint64_t *words) {
    uint64_t difference = (entry[0] ^ words[0]) >> EK_MEMO_RESERVED_BITS;
    for (size_t i = 1; i < memo->words; i++) difference |= entry[i] ^ words[i];
    return difference == 0;
}

bool ek_memo_find(ek_memo *memo, const ek_memo_key *key, bool *won) {
    size_t bucket = bucket_of(memo, key->words), left = BUCKET_ENTRIES;
    const uint64_t *entry = lock_bucket(memo, bucket);
    for (; left > 0 && !holds(memo, entry, key->words); left--) entry += memo->words;
    if (left > 0) *won = entry[0] & 1;
    unlock_bucket(memo, bucket);
    return left > 0;
}

void ek_memo_prefetch(const ek_memo *memo, const ek_memo_key *key) {
    const uint64_t *first = memo->entries + bucket_of(memo, key->words) * BUCKET_ENTRIES * memo->words;
    __builtin_prefetch(first);
    __builtin_prefetch(first + BUCKET_ENTRIES * memo->words - 1);
}

/* Replaces the same key, or else the cheapest entry. An empty one costs 0. */
static void put_entry(ek_memo *memo, const uint64_t *words) {
    size_t bucket = bucket_of(memo, words);
    uint64_t *entry = lock_bucket(memo, bucket), *victim = entry;
    for (size_t i = 0; i < BUCKET_ENTRIES && !holds(memo, victim, words); i++, entry += memo->words)
        if (holds(memo, entry, words) || (entry[0] & RESULT_MASK) < (victim[0] & RESULT_MASK)) victim = entry;
    memcpy(victim, words, memo->words * sizeof *words);
    unlock_bucket(memo, bucket);
}

void ek_memo_store(ek_memo *memo, const ek_memo_key *key, bool won, uint64_t nodes) {
    ek_memo_key entry = *key;
    entry.words[0] |= (uint64_t)(64 - __builtin_clzll(nodes | 1)) << 1 | won;
    put_entry(memo, entry.words);
}

bool ek_memo_crowded(const ek_memo *memo, uint64_t stores) {
    return !memo->full_grown && stores > memo->buckets * BUCKET_ENTRIES / 2;
}

/* Look-ups land all over the table, so with small pages most would miss the address cache too. It is only advice. */
static void ask_for_huge_pages(void *block, size_t bytes) {
    const size_t page = 2 * EK_MIB, skipped = (page - (uintptr_t)block % page) % page;
    if (bytes >= skipped + page) madvise((char *)block + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
}

bool ek_memo_grow(ek_memo *memo, ek_error *error) {
    size_t old_buckets = memo->buckets, room = (memo->account.limit - memo->account.held) / bytes_of(memo, 1);
    size_t buckets = GROWTH * old_buckets < room ? GROWTH * old_buckets : room;
    memo->full_grown = true;
    if (buckets <= old_buckets) return true;
    uint64_t *old = memo->entries, *fresh = ek_account_alloc(&memo->account, 1, bytes_of(memo, buckets), error);
    if (fresh == NULL) return bytes_of(memo, old_buckets) >= useful_bytes;
    ask_for_huge_pages(fresh, bytes_of(memo, buckets));
    memo->full_grown = false;
    memo->entries = fresh;
    memo->buckets = buckets;
    for (size_t i = 0; i < old_buckets * BUCKET_ENTRIES; i++)
        if (old[i * memo->words] != 0) put_entry(memo, old + i * memo->words);
    ek_account_free(&memo->account, old, bytes_of(memo, old_buckets));
    return true;
}
