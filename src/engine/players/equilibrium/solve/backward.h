/* Solves the subgames from the last to the first, each with the values of those that follow it. */
#ifndef EK_EQUILIBRIUM_BACKWARD_H
#define EK_EQUILIBRIUM_BACKWARD_H

#include "engine/players/equilibrium/solve/order.h"

typedef struct {
    double *values;   /* by subgame: an estimate of the payoff from there on */
    double low, high; /* proven, for the whole game, by the policies */
} eq_values;

/* Fills the policies and `found`, in the work's pool. It aims at an interval no wider than `width`, and leaves a wider
 * one where rounding or a limit on its work prevents that. */
bool eq_solve_backward(ek_work *work, eq_subgames *game, const eq_order *order, double width, eq_values *found);

#endif
