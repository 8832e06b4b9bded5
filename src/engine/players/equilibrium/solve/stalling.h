/* Whether one seat can make a game endless. */
#ifndef EK_EQUILIBRIUM_STALLING_H
#define EK_EQUILIBRIUM_STALLING_H

#include "engine/players/equilibrium/solve/order.h"
#include "engine/players/equilibrium/solve/sequence_form.h"

/* Whether either seat can keep play within the component for ever, against the other's policy. `marks` is scratch, by
 * subgame, and all false between calls. */
bool eq_can_stall(eq_form *form, eq_component component, bool *marks, bool *can);

#endif
