/* Finds the policies of one subgame, by the method that suits it. */
#ifndef EK_EQUILIBRIUM_SUBGAME_SOLVER_H
#define EK_EQUILIBRIUM_SUBGAME_SOLVER_H

#include "engine/players/equilibrium/solve/double_oracle.h"

typedef struct {
    eq_form form;
    eq_double_oracle *oracle;
    double *spare;     /* room for policies on trial */
    bool approximated; /* some subgame would gain from a smaller tolerance */
    bool exhausted;    /* some subgame met a limit on work before its tolerance */
} eq_subgame_solver;

bool eq_subgame_solver_open(eq_subgame_solver *solver, ek_work *work, const eq_subgames *game);
void eq_subgame_solver_close(eq_subgame_solver *solver);

/* Solves the form as it is loaded, and estimates its value to within `tolerance`. */
bool eq_solve_subgame(eq_subgame_solver *solver, double tolerance, double *value);

/* Where the form can be solved down to rounding, gives the seat the policy of that solution if it raises `guarantee`.
 * The other seat's policy stays. */
bool eq_improve_policy(eq_subgame_solver *solver, size_t seat, double *guarantee);

#endif
