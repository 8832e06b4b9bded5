/* The refusal that all players who see the whole state share. */
#ifndef EK_PLAYERS_SECRETS_H
#define EK_PLAYERS_SECRETS_H

#include "engine/game.h"

/* As `refuses` in ek_player, for the player of this name. */
bool ek_refuses_secrets(const char *name, const ek_game *game, const char *field, ek_error *why);

#endif
