/* Whole blocks of races at once. One bit-sliced player (sliced/batch.h) is compiled for several instruction sets, which
 * differ in speed alone. A scalar player, with dice of its own, takes the few rules for which slicing does not pay. */
#ifndef EK_GAMES_RACE_KERNEL_H
#define EK_GAMES_RACE_KERNEL_H

#include "games/race/plan.h"
#include "games/race/results.h"

typedef struct {
    const char *name;
    bool (*usable)(void); /* on this processor; NULL if on all */
    bool (*play)(const race_plan *plan, const ek_block *block, race_results *results, const ek_budget *budget,
                 ek_error *error);
} race_player;

extern const race_player race_scalar_player, race_word_player, race_pair_player;
#ifdef __x86_64__
extern const race_player race_avx2_player, race_avx512_player;
#endif

/* The sliced players that this processor can run, fastest first; NULL after the last, which uses plain words. */
const race_player *race_usable_player(size_t rank);

/* The `play` of ek_kernel, by a given player. */
bool race_play_block(const race_player *player, const race_plan *plan, const ek_block *block, ek_tally *tally,
                     const ek_budget *budget, ek_error *error);

extern const ek_kernel race_kernel;

#endif
