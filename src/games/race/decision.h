/* The fish side's one kind of choice: which fish a safe one's colour moves. */
#ifndef EK_GAMES_RACE_DECISION_H
#define EK_GAMES_RACE_DECISION_H

#include "games/race/race.h"

/* Asks the oracle, and gives the fish's number. An option is {name = its colour, strip = where it is}. False when the
 * oracle stops the turn. */
bool race_choose_fish(const race_instance *instance, ek_oracle *oracle, unsigned *number);

#endif
