/* A turn of the race in words, for replays. */
#ifndef EK_GAMES_RACE_NARRATION_H
#define EK_GAMES_RACE_NARRATION_H

#include "games/race/race.h"

typedef enum { RACE_NOTHING_MOVES, RACE_BOAT_MOVES, RACE_OWN_FISH_MOVES, RACE_CHOSEN_FISH_MOVES } race_action;

/* Tells a listening oracle of the turn that has just been played. `mover` is the fish that moved, if one did. */
bool race_narrate_turn(const race_instance *instance, race_action action, unsigned mover, ek_oracle *oracle,
                       ek_error *error);

#endif
