/* `best` and `worst` in a game with views: an equilibrium where two sides play them against each other, and otherwise
 * one side's exact best response. Each side acts on what it has been shown alone. subgames.h has the model. */
#ifndef EK_PLAYERS_EQUILIBRIUM_H
#define EK_PLAYERS_EQUILIBRIUM_H

#include "engine/players/player.h"

/* The player to which those two delegate. Preparing it refuses a lineup that is neither of the above. */
const ek_player *ek_secrets_player(const ek_setup *setup, const ek_lineup *lineup);

#endif
