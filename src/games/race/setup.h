/* Turns the race's rules into a race_setup, checking them against each other. */
#ifndef EK_GAMES_RACE_SETUP_H
#define EK_GAMES_RACE_SETUP_H

#include "games/race/race.h"

/* Bytes in a colour's name. It bounds a replay, which repeats every name at every move. */
enum { RACE_MAX_NAME = 120 };

/* The `open` of ek_game. */
bool race_open(ek_setup *setup, ek_value *rules, const ek_budget *budget, ek_error *error);

#endif
