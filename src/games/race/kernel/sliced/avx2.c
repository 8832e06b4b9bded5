/* The sliced backend on AVX2: 256 games at a time. */
#include "games/race/kernel/kernel.h"

#ifdef __x86_64__
#include "base/x86.h"

#define TARGET __attribute__((target("avx2,popcnt")))
typedef uint64_t plane __attribute__((vector_size(32)));

static inline TARGET bool any(plane bits) { return !_mm256_testz_si256((__m256i)bits, (__m256i)bits); }
static inline TARGET plane busy_words(plane bits) { return (plane)(bits != 0); }

/* AVX2 has no rotation, but this one moves whole bytes. */
static inline TARGET plane rotate_24(plane words) {
    __m128i order = _mm_setr_epi8(5, 6, 7, 0, 1, 2, 3, 4, 13, 14, 15, 8, 9, 10, 11, 12);
    return (plane)_mm256_shuffle_epi8((__m256i)words, _mm256_set_m128i(order, order));
}

#include "games/race/kernel/sliced/batch.h"

static bool usable(void) { return X86_HAS(AVX2, "avx2"); }

const race_backend race_avx2_backend = {.name = "avx2", .usable = usable, .words = PLANE_WORDS, .play = play_block};
#endif
