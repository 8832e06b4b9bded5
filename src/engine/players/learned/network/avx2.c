/* The arithmetic on AVX2. */
#include "engine/players/learned/network/vectors.h"

#ifdef __x86_64__
#include "base/x86.h"

#define TARGET __attribute__((target("avx2")))
#define LANES 8
#include "engine/players/learned/network/arithmetic.h"

static bool usable(void) { return X86_HAS(AVX2, "avx2"); }

const learned_vectors learned_avx2_vectors = {usable, forward, backward, product, add};
#endif
