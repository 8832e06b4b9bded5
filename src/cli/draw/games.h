/* The list of games, and one game's rules. */
#ifndef EK_CLI_DRAW_GAMES_H
#define EK_CLI_DRAW_GAMES_H

#include "cli/terminal/screen.h"

void ek_draw_games(ek_screen *screen, const ek_value *reply);
void ek_draw_game(ek_screen *screen, const ek_value *game);

#endif
