/* Solves a small subgame down to rounding. It solves the matrix game of a few pure strategies, adds each seat's best
 * response to that, and repeats. A long game of simultaneous moves needs this, since its turns' errors add up. */
#ifndef EK_EQUILIBRIUM_DOUBLE_ORACLE_H
#define EK_EQUILIBRIUM_DOUBLE_ORACLE_H

#include "engine/players/equilibrium/solve/sequence_form.h"

typedef struct eq_double_oracle eq_double_oracle; /* room to work in, which serves one subgame after another */

eq_double_oracle *eq_double_oracle_new(ek_work *work); /* in the work's pool */

bool eq_is_small(const eq_form *form);

/* Overwrites the form's policies, and gives their guarantees. Rarely, those are still apart. */
bool eq_run_double_oracle(eq_double_oracle *oracle, const eq_form *form, double guarantees[EQ_SEATS]);

#endif
