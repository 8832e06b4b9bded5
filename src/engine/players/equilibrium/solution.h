/* A game with secrets, explored and solved. It never changes once found, so threads share it without a lock. */
#ifndef EK_EQUILIBRIUM_SOLUTION_H
#define EK_EQUILIBRIUM_SOLUTION_H

#include "engine/players/equilibrium/solve/backward.h"

typedef struct {
    ek_pool pool; /* holds all of it */
    eq_subgames game;
    eq_order order;
    eq_values values;
    double width;     /* that the interval was to have at most */
    bool unique;      /* every equilibrium is known to lead to the same games, with the same chances */
    bool same_length; /* every game takes the same number of turns, however it is played */
} eq_solution;

/* `precision` is the interval's half-width, or 0 for the default; a lone seat has no use for it. It borrows `setup` and
 * `lineup` until it is freed. */
eq_solution *eq_solution_find(const ek_setup *setup, const ek_lineup *lineup, double precision, const ek_budget *budget,
                              ek_error *error);
void eq_solution_free(eq_solution *solution); /* accepts NULL */

/* For work on a solution that may fail. Free its pool afterwards. */
ek_work eq_work_open(const ek_budget *budget, ek_error *error);

#endif
