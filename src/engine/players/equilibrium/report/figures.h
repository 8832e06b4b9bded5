/* The outcomes and measures of the policies found. */
#ifndef EK_EQUILIBRIUM_FIGURES_H
#define EK_EQUILIBRIUM_FIGURES_H

#include "engine/graph/chain.h"
#include "engine/players/equilibrium/solution.h"

/* As ek_chain_solve. `by` is what to group the games by, or NULL. */
bool eq_find_figures(const eq_solution *solution, const char *by, ek_solve_depth depth, ek_arena *arena,
                     ek_figures *figures, const ek_budget *budget, ek_error *error);

#endif
