/* The sliced backend on pairs of words, which every arm64 and x86-64 processor has as vectors: 128 games at a time. */
#include "games/race/kernel/kernel.h"

#define TARGET
typedef uint64_t plane __attribute__((vector_size(16)));

static inline bool any(plane bits) { return (bits[0] | bits[1]) != 0; }
static inline plane busy_words(plane bits) { return (plane)(bits != 0); }
static inline plane rotate_24(plane words) { return words << 24 | words >> 40; }

#include "games/race/kernel/sliced/batch.h"

#if defined(__aarch64__)
#define NAME "neon"
#elif defined(__x86_64__)
#define NAME "sse2"
#else
#define NAME "pairs"
#endif

const race_backend race_pair_backend = {.name = NAME, .words = PLANE_WORDS, .play = play_block};
