/* One race, in a form in which most rolls only count a number down. Each face of the die is tied to a counter, and
 * nothing else needs to happen until that reaches 0. A fish's counts its moves to the sea. The boat's counts its moves
 * to where the hindmost fish was last seen, since it can catch nothing before. */
#ifndef EK_GAMES_RACE_COUNTDOWN_H
#define EK_GAMES_RACE_COUNTDOWN_H

#include "games/race/race.h"

/* The counters after those of the fish. The last two start at 0, and run out only by wrapping around. */
enum {
    RACE_BOAT_COUNTER = RACE_MAX_COLOURS,
    RACE_PICK_COUNTER,
    RACE_IDLE_COUNTER,
    RACE_NO_ROLL_COUNTER,
    RACE_COUNTERS
};

typedef struct {
    uint16_t left[RACE_COUNTERS];         /* 0 for a fish that is out of the river */
    uint8_t counter_of[RACE_MAX_COLOURS]; /* by face: the fish have the first, and all the others move the boat */
    uint64_t swimmers;                    /* a bit for each */
    uint8_t swimming, caught;
    uint16_t boat_target; /* the boat's moves to the sea, once its counter has run out */
} race_countdown;

race_countdown race_countdown_start(const race_setup *race);

/* Call when the boat's counter, or a fish's, has reached 0. */
void race_countdown_move_boat(race_countdown *game, const race_setup *race);

static inline void race_countdown_save_fish(race_countdown *game, const race_setup *race, unsigned fish) {
    game->counter_of[fish] = race->safe_moves_fish ? RACE_PICK_COUNTER : RACE_IDLE_COUNTER;
    game->swimmers ^= UINT64_C(1) << fish;
    game->swimming--;
}

#endif
