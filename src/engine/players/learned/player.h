/* `learned`: a player that teaches itself any game with described decisions, by playing against itself. */
#ifndef EK_LEARNED_PLAYER_H
#define EK_LEARNED_PLAYER_H

#include "engine/players/player.h"

extern const ek_player ek_learned_player;

#endif
