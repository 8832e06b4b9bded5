/* The `tie-break` warning, for a best response. An equilibrium says what may differ in its own way. */
#ifndef EK_EQUILIBRIUM_TIES_H
#define EK_EQUILIBRIUM_TIES_H

#include "engine/players/equilibrium/solution.h"
#include "engine/warnings.h"

/* It looks only at games without cycles. */
bool eq_warn_of_ties(const eq_solution *solution, ek_warnings *warnings, const ek_budget *budget, ek_error *error);

#endif
