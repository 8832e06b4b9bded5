/* What the prover and `best` share: how much can be known about the start, and at what cost. */
#ifndef EK_GAMES_COLOURS_PROOF_H
#define EK_GAMES_COLOURS_PROOF_H

#include "games/colours/search/search.h"

/* The mirror that forces a win, or NULL. */
const ek_mirror_plan *ek_winning_mirror(const ek_colours_setup *setup);

/* Searches the start. A board that is far beyond the budget gets only a short try before it is refused. */
bool ek_search_start(const ek_colours_setup *setup, ek_search *search, size_t *outcome, const ek_budget *budget,
                     ek_error *error);

/* As `proves` in ek_prover. */
bool ek_colours_proves(const ek_setup *setup, const ek_lineup *lineup);

/* Best play against an imperfect side is known only where it has a forced win. Fails unless the lineup is sure to
 * reach `outcome`, the result under best play. */
bool ek_check_certain(const ek_colours_setup *setup, const ek_lineup *lineup, size_t outcome, ek_error *error);

#endif
