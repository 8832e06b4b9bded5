/* The sliced backend on AVX-512: 512 games at a time. */
#include "games/race/kernel/kernel.h"

#ifdef __x86_64__
#include "base/x86.h"

#define TARGET __attribute__((target("avx512f,popcnt")))
typedef uint64_t plane __attribute__((vector_size(64)));

static inline TARGET bool any(plane bits) { return _mm512_test_epi64_mask((__m512i)bits, (__m512i)bits) != 0; }
static inline TARGET plane busy_words(plane bits) { return (plane)(bits != 0); }
static inline TARGET plane rotate_24(plane words) { return (plane)_mm512_rol_epi64((__m512i)words, 24); }

#include "games/race/kernel/sliced/batch.h"

static bool usable(void) { return X86_HAS(AVX512F, "avx512f"); }

const race_backend race_avx512_backend = {.name = "avx512", .usable = usable, .words = PLANE_WORDS, .play = play_block};
#endif
