/* What a report says of the value of a game with secrets, and of how far its other figures can be relied on. */
#ifndef EK_EQUILIBRIUM_VALUE_H
#define EK_EQUILIBRIUM_VALUE_H

#include "engine/players/equilibrium/solution.h"

/* Puts `equilibrium`, for a solution with two seats. */
void eq_put_value(const eq_solution *solution, ek_arena *arena, ek_value *report);

/* Appends sentences for the summary, each after a space. `sides` has a bit for each that plays by the solution. */
void eq_describe_value(const eq_solution *solution, unsigned sides, ek_bytes *words);

#endif
