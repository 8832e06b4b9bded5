/* The arithmetic on AVX-512. */
#include "engine/players/learned/network/vectors.h"

#ifdef __x86_64__
#include "base/x86.h"

#define TARGET __attribute__((target("avx512f")))
#define LANES 16
#include "engine/players/learned/network/arithmetic.h"

static bool usable(void) { return X86_HAS(AVX512F, "avx512f"); }

const learned_vectors learned_avx512_vectors = {usable, forward, backward, product, add};
#endif
