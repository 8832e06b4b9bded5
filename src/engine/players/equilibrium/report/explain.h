/* The policies found, situation by situation, for `explain`. */
#ifndef EK_EQUILIBRIUM_EXPLAIN_H
#define EK_EQUILIBRIUM_EXPLAIN_H

#include "engine/players/equilibrium/solution.h"

/* Puts `policy`, and `policy_left_out` where there are too many situations to list. */
bool eq_put_policy(const eq_solution *solution, ek_arena *arena, ek_value *report, const ek_budget *budget,
                   ek_error *error);

#endif
