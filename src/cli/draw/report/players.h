/* What a report says of its players: an equilibrium and its strategies, and how training went. */
#ifndef EK_CLI_DRAW_REPORT_PLAYERS_H
#define EK_CLI_DRAW_REPORT_PLAYERS_H

#include "cli/terminal/screen.h"

void ek_draw_players(ek_screen *screen, const ek_value *report);

#endif
