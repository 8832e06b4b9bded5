#include "engine/graph/sample/batch.h"

static uint64_t plain_round(ek_batch *batch, const ek_face *faces) {
    ek_random random = batch->random;
    uint64_t stopped = 0;
    for (size_t slot = 0, count = batch->count; slot < count; slot++) {
        ek_die die = ek_read_throw(ek_slot_throw(batch, slot));
        batch->results[slot] = die;
        stopped |= (uint64_t)ek_is_stop(die) << slot;
        ek_set_slot_throw(batch, slot, ek_throw_die(faces, die, ek_random_next(&random)));
    }
    batch->random = random;
    return stopped;
}

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx2,bmi2")))

enum { WIDTH = 4 };

TARGET static inline __m256i load(const void *from) { return _mm256_loadu_si256(from); }
TARGET static inline void store(void *to, __m256i value) { _mm256_storeu_si256(to, value); }

TARGET static inline __m256i load_faces(const void *low, const void *high) { return _mm256_loadu2_m128i(high, low); }

/* ek_read_throw, from `slot` on. */
TARGET static inline __m256i read_throws(const ek_batch *batch, size_t slot) {
    const ek_face *const *thrown = &batch->faces[slot];
    __m256i even = load_faces(thrown[0], thrown[2]), odd = load_faces(thrown[1], thrown[3]);
    __m256i sign = _mm256_set1_epi64x(INT64_MIN); /* AVX2 compares only signed numbers */
    __m256i below = _mm256_cmpgt_epi64(_mm256_unpacklo_epi64(even, odd) ^ sign, load(&batch->fractions[slot]) ^ sign);
    return _mm256_srlv_epi64(_mm256_unpackhi_epi64(even, odd), ~below & 32) & UINT32_MAX;
}

/* Takes `set` where this bit of the die is. */
TARGET static inline __m256i pick_by_bit(__m256i dice, int bit, __m256i clear, __m256i set) {
    return (__m256i)_mm256_blendv_ps((__m256)clear, (__m256)set, (__m256)_mm256_slli_epi32(dice, 31 - bit));
}

/* In the low half of each slot. */
TARGET static inline __m256i sizes_of(__m256i dice) {
    __m256i sizes[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) sizes[i] = _mm256_permutevar8x32_epi32(load(&ek_die_sizes[8 * i]), dice);
    return pick_by_bit(dice, 4, pick_by_bit(dice, 3, sizes[0], sizes[1]), pick_by_bit(dice, 3, sizes[2], sizes[3]));
}

/* ek_throw_die, from `slot` on. */
TARGET static inline void throw_dice(ek_batch *batch, size_t slot, const ek_face *faces, __m256i dice, __m256i words) {
    _Static_assert(sizeof(ek_face) == 1 << 4, "a face's number is shifted to give its address");
    __m256i sizes = sizes_of(dice);
    __m256i low = _mm256_mul_epu32(words, sizes), high = _mm256_mul_epu32(_mm256_srli_epi64(words, 32), sizes);
    __m256i face = _mm256_srli_epi64(dice, EK_DIE_CODE_BITS) + _mm256_srli_epi64(high + _mm256_srli_epi64(low, 32), 32);
    store(&batch->faces[slot], _mm256_slli_epi64(face, 4) + (intptr_t)faces);
    store(&batch->fractions[slot], _mm256_add_epi64(_mm256_slli_epi64(high, 32), low));
}

/* The random words come one at a time, beside the reading, so that they are those of the plain round. */
TARGET static uint64_t avx2_round(ek_batch *batch, const ek_face *faces) {
    if (batch->count < EK_BATCH_GAMES) return plain_round(batch, faces);
    ek_random random = batch->random;
    uint64_t stopped = 0, words[EK_BATCH_GAMES];
    for (size_t slot = 0; slot < EK_BATCH_GAMES; slot += WIDTH) {
        __m256i dice = read_throws(batch, slot);
        store(&batch->results[slot], dice);
        stopped |= (uint64_t)_mm256_movemask_pd((__m256d)((dice & EK_DIE_CODE_MASK) == EK_STOP_CODE)) << slot;
#pragma GCC unroll 4
        for (size_t i = 0; i < WIDTH; i++) words[slot + i] = ek_random_next(&random);
    }
    for (size_t slot = 0; slot < EK_BATCH_GAMES; slot += WIDTH) {
        throw_dice(batch, slot, faces, load(&batch->results[slot]), load(&words[slot]));
        /* Volatile, since reading the addresses back is quicker than picking them out of their vector. */
        const ek_face *volatile *thrown = &batch->faces[slot];
#pragma GCC unroll 4
        for (size_t i = 0; i < WIDTH; i++) __builtin_prefetch(thrown[i]);
    }
    batch->random = random;
    return stopped;
}
#endif

ek_round *ek_choose_round(bool simd) {
#ifdef __x86_64__
    if (simd && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return avx2_round;
#endif
    (void)simd;
    return plain_round;
}
