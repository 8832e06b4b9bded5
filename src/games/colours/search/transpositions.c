#include "games/colours/search/transpositions.h"

#include <string.h>
#include <sys/mman.h>

#include "base/random.h"

/* An entry's reserved bits hold the logarithm of its cost, above one bit for a win. */
enum { BUCKET_ENTRIES = 4, FIRST_BUCKETS = 256, GROWTH = 2, RESULT_MASK = (1 << EK_KEY_RESERVED_BITS) - 1 };

/* A table of this size that the server has no room to grow is still worth searching with. */
static const size_t useful_bytes = 64 * EK_MIB;

static size_t bytes_of(const ek_transpositions *table, size_t buckets) {
    return buckets * BUCKET_ENTRIES * table->words * sizeof *table->entries;
}

bool ek_transpositions_open(ek_transpositions *table, unsigned key_bits, const ek_budget *budget, ek_error *error) {
    table->words = (key_bits + 63) / 64;
    table->buckets = FIRST_BUCKETS;
    table->account = ek_account_open(budget, budget->limits.solve_bytes, "A tree search");
    table->entries = ek_account_alloc(&table->account, 1, bytes_of(table, table->buckets), error);
    return table->entries != NULL;
}

void ek_transpositions_close(ek_transpositions *table) {
    ek_account_free(&table->account, table->entries, bytes_of(table, table->buckets));
    table->entries = NULL;
}

static size_t bucket_of(const ek_transpositions *table, const uint64_t *words) {
    uint64_t hash = words[0] >> EK_KEY_RESERVED_BITS;
    for (size_t i = 1; i <= table->words; i++) {
        ek_uint128 product = (ek_uint128)(hash + i) * UINT64_C(0x9e3779b97f4a7c15);
        hash = (uint64_t)(product >> 64) ^ (uint64_t)product ^ (i < table->words ? words[i] : 0);
    }
    return (size_t)((ek_uint128)hash * table->buckets >> 64);
}

static uint64_t *bucket_at(const ek_transpositions *table, const uint64_t *words) {
    return table->entries + bucket_of(table, words) * BUCKET_ENTRIES * table->words;
}

static bool holds(const ek_transpositions *table, const uint64_t *entry, const uint64_t *words) {
    uint64_t difference = (entry[0] ^ words[0]) >> EK_KEY_RESERVED_BITS;
    for (size_t i = 1; i < table->words; i++) difference |= entry[i] ^ words[i];
    return difference == 0;
}

bool ek_transpositions_find(const ek_transpositions *table, const ek_position_key *key, bool *won) {
    size_t left = BUCKET_ENTRIES;
    const uint64_t *entry = bucket_at(table, key->words);
    for (; left > 0 && !holds(table, entry, key->words); left--) entry += table->words;
    if (left > 0) *won = entry[0] & 1;
    return left > 0;
}

void ek_transpositions_prefetch(const ek_transpositions *table, const ek_position_key *key) {
    const uint64_t *first = bucket_at(table, key->words);
    __builtin_prefetch(first);
    __builtin_prefetch(first + BUCKET_ENTRIES * table->words - 1);
}

/* Replaces the same key, or else the cheapest entry. An empty one costs 0. */
static void put_entry(ek_transpositions *table, const uint64_t *words) {
    uint64_t *entry = bucket_at(table, words), *victim = entry;
    for (size_t i = 0; i < BUCKET_ENTRIES && !holds(table, victim, words); i++, entry += table->words)
        if (holds(table, entry, words) || (entry[0] & RESULT_MASK) < (victim[0] & RESULT_MASK)) victim = entry;
    memcpy(victim, words, table->words * sizeof *words);
}

void ek_transpositions_store(ek_transpositions *table, const ek_position_key *key, bool won, uint64_t nodes) {
    ek_position_key entry = *key;
    entry.words[0] |= (uint64_t)(64 - __builtin_clzll(nodes | 1)) << 1 | won;
    put_entry(table, entry.words);
}

bool ek_transpositions_crowded(const ek_transpositions *table, uint64_t stores) {
    return !table->full_grown && stores > table->buckets * BUCKET_ENTRIES / 2;
}

/* Look-ups land all over the table, so with small pages most would miss the address cache too. It is only advice. */
static void ask_for_huge_pages(void *block, size_t bytes) {
    const size_t page = 2 * EK_MIB, skipped = (page - (uintptr_t)block % page) % page;
    if (bytes >= skipped + page) madvise((char *)block + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
}

bool ek_transpositions_grow(ek_transpositions *table, ek_error *error) {
    size_t old_buckets = table->buckets, room = (table->account.limit - table->account.held) / bytes_of(table, 1);
    size_t buckets = GROWTH * old_buckets < room ? GROWTH * old_buckets : room;
    table->full_grown = true;
    if (buckets <= old_buckets) return true;
    uint64_t *old = table->entries, *fresh = ek_account_alloc(&table->account, 1, bytes_of(table, buckets), error);
    if (fresh == NULL) return bytes_of(table, old_buckets) >= useful_bytes;
    ask_for_huge_pages(fresh, bytes_of(table, buckets));
    table->full_grown = false;
    table->entries = fresh;
    table->buckets = buckets;
    for (size_t i = 0; i < old_buckets * BUCKET_ENTRIES; i++)
        if (old[i * table->words] != 0) put_entry(table, old + i * table->words);
    ek_account_free(&table->account, old, bytes_of(table, old_buckets));
    return true;
}
