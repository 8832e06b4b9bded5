/* A quick way to tell that a game has far too many states to explore. */
#ifndef EK_GRAPH_SIZE_H
#define EK_GRAPH_SIZE_H

#include "engine/game.h"

/* Whether the lineup's graph has more than `states` states, beyond doubt. False where it cannot tell within a tenth of
 * `games`, which stands for the work that is to come anyway, and on any fault, which exploring will meet too. */
bool ek_has_more_states(const ek_setup *setup, const ek_lineup *lineup, uint64_t states, uint64_t games,
                        const ek_budget *budget);

#endif
