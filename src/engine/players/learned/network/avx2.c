/* The arithmetic on AVX2, where there is one. */
#include "engine/players/learned/network/vectors.h"

#ifdef __x86_64__
#include "base/x86.h"

#define TARGET __attribute__((target("avx2")))
#define LANES 8
#include "engine/players/learned/network/arithmetic.h"

const learned_vectors *learned_best_vectors(void) {
    static const learned_vectors avx2 = {"avx2", forward, backward, product, add};
    return X86_HAS(AVX2, "avx2") ? &avx2 : &learned_portable_vectors;
}
#else
const learned_vectors *learned_best_vectors(void) { return &learned_portable_vectors; }
#endif
