/* The two players that need no agent: live play rolls for the one, and the game itself chooses for the other. */
#include "engine/players/registry.h"

const ek_player ek_random_player = {.name = "random", .ladders = EK_LADDER_EXACT | EK_LADDER_ESTIMATED};

const ek_player ek_own_player = {.name = "own"};
