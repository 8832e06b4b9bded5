/* `mcts` and `mcts:N`: a tree search of N playouts at each choice. */
#ifndef EK_PLAYERS_MCTS_PLAYER_H
#define EK_PLAYERS_MCTS_PLAYER_H

#include "engine/players/player.h"

extern const ek_player ek_mcts_player;

#endif
