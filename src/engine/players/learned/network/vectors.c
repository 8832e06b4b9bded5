#include "engine/players/learned/network/vectors.h"

const learned_vectors *const learned_all_vectors[] = {
#ifdef __x86_64__
    &learned_avx512_vectors, &learned_avx2_vectors,
#endif
    &learned_portable_vectors, NULL};

const learned_vectors *learned_best_vectors(void) {
    const learned_vectors *const *vectors = learned_all_vectors;
    while (vectors[1] != NULL && !(*vectors)->usable()) vectors++;
    return *vectors;
}
