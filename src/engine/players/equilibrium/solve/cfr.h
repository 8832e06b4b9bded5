/* Counterfactual regret minimisation, for subgames of any size. */
#ifndef EK_EQUILIBRIUM_CFR_H
#define EK_EQUILIBRIUM_CFR_H

#include "engine/players/equilibrium/solve/sequence_form.h"

/* Improves the form's policies until their guarantees are at most `tolerance` apart, or a limit on its work is met.
 * `guarantees` are those of the policies, before and after. */
bool eq_run_cfr(const eq_form *form, double tolerance, double guarantees[EQ_SEATS]);

#endif
