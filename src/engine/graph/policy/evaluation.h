/* Policy evaluation: what the present picks are worth within a subgame. Where play goes round 10^12 times, an option
 * that gains 1e-21 a visit gains 1e-9 in all, and a double cannot tell it from its rival. So the values are refined:
 * the equations are checked in wide numbers, and solved again for their residuals. */
#ifndef EK_GRAPH_EVALUATION_H
#define EK_GRAPH_EVALUATION_H

#include "engine/graph/policy/subgame.h"
#include "engine/graph/solve/linear_system.h"

/* All zeros is ready. Its memory serves one subgame after another. */
typedef struct {
    ek_system system;
    double *vector, *earlier;

    /* Of the last evaluation. */
    uint32_t leavers; /* the members from which play can end; the others are worth 0 */
    double change;    /* the most that it moved a value */
    double scale;     /* the size of the values, and at least 1 */
    bool is_rough;    /* play lasts too long to refine them beyond a double */
} ek_evaluation;

/* `are_chances` says that no value can pass 1. They are then refined to about 30 digits, and otherwise to 20. */
bool ek_evaluate(ek_evaluation *evaluation, ek_subgame *game, bool are_chances);

void ek_evaluation_free(ek_work *work, ek_evaluation *evaluation);

#endif
