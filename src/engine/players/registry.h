/* The players that a request can name. */
#ifndef EK_PLAYERS_REGISTRY_H
#define EK_PLAYERS_REGISTRY_H

#include "engine/players/player.h"

extern const ek_player ek_random_player, ek_best_player, ek_worst_player;
extern const ek_player ek_own_player; /* stands for each of a game's own strategies, and is not listed */

size_t ek_player_count(void);
const ek_player *ek_player_at(size_t index);

/* Forgives spelling as ek_name_matches does. NULL if there is none. */
const ek_player *ek_player_named(const char *typed);

/* Whether a request for this game may name the player. */
bool ek_player_applies(const ek_player *player, const ek_game *game);

/* The most skilled player of this kind that applies, or NULL. */
const ek_player *ek_strongest_player(const ek_game *game, ek_play_kind play);

#endif
