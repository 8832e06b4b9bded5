/* Whole blocks of races at once. One bit-sliced backend (sliced/batch.h) is compiled for several instruction sets,
 * which differ in speed alone. Where there are too many fish for slicing to pay, the serial backend plays the same
 * games one at a time; and for a few such rules a scalar one does, with dice of its own. */
#ifndef EK_GAMES_RACE_KERNEL_H
#define EK_GAMES_RACE_KERNEL_H

#include "games/race/kernel/plan.h"
#include "games/race/kernel/results.h"

typedef struct {
    const char *name;
    unsigned words;       /* in a plane, where it slices */
    bool (*usable)(void); /* on this processor; NULL if on all */
    bool (*play)(const race_plan *plan, const ek_block *block, race_results *results, const ek_budget *budget,
                 ek_error *error);
} race_backend;

extern const race_backend race_scalar_backend, race_serial_backend, race_word_backend, race_pair_backend;
#ifdef __x86_64__
extern const race_backend race_avx2_backend, race_avx512_backend;
#endif

/* The sliced backends that this processor can run, fastest first; NULL after the last, which uses plain words. */
const race_backend *race_usable_backend(size_t rank);

/* The `play` of ek_kernel, by a given backend. */
bool race_play_block(const race_backend *backend, const race_plan *plan, const ek_block *block, ek_tally *tally,
                     const ek_budget *budget, ek_error *error);

extern const ek_kernel race_kernel;

#endif
