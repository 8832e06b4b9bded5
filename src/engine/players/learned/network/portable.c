/* The arithmetic on four lanes, which every 64-bit processor has. */
#define TARGET
#define LANES 4
#include "engine/players/learned/network/arithmetic.h"

const learned_vectors learned_portable_vectors = {"portable", forward, backward, product, add};
