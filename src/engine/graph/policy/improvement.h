/* Strategy improvement within a subgame (Hoffman and Karp): the lowering side answers the raising side's picks as well
 * as it can, the raising side then improves on them, and so on until neither can. */
#ifndef EK_GRAPH_IMPROVEMENT_H
#define EK_GRAPH_IMPROVEMENT_H

#include "engine/graph/policy/evaluation.h"

/* All zeros is ready. Its memory serves one subgame after another. */
typedef struct {
    ek_evaluation evaluation;
    uint32_t *scratch;

    /* Of the last subgame. */
    bool stalls;         /* from some member, the picks never end the game */
    bool gains_for_ever; /* only for a mean: a side gains by never ending it, so the picks and values mean nothing */
} ek_improvement;

/* For payoffs from -1 to 1 and no rewards, where endless play pays 0. With no better option and no trap (see traps.h),
 * neither side can profit from endless play, so the picks are optimal. With `keep_picks` it improves on the present
 * picks, which never closes a new circle, rather than start afresh. */
bool ek_improve_chances(ek_improvement *improvement, ek_subgame *game, bool keep_picks);

/* For any payoffs and rewards, among the picks that end the game wherever it can be ended. A change for a strict gain
 * closes a circle only if each time round gains, and then the mean has no bound. */
bool ek_improve_mean(ek_improvement *improvement, ek_subgame *game);

void ek_improvement_free(ek_work *work, ek_improvement *improvement);

#endif
