/* The arithmetic on four lanes, which every 64-bit processor has. */
#define TARGET
#define LANES 4
#include "engine/players/learned/network/arithmetic.h"

static bool usable(void) { return true; }

const learned_vectors learned_portable_vectors = {usable, forward, backward, product, add};
