/* The exact odds of a small race, the plain way: the chance of every position, carried forward a turn at a time. It
 * shares no code with the game's own rules. */
#ifndef TESTS_PLAIN_ODDS_H
#define TESTS_PLAIN_ODDS_H

#include "races.h"

enum { PLAIN_TURNS = 150, PLAIN_MAX_FISH = 7 };

/* The last entry of each is the chance of a game that is unfinished after PLAIN_TURNS. */
typedef struct {
    double by_turns[PLAIN_TURNS + 2];
    double by_catch[PLAIN_MAX_FISH + 2];
} plain_odds;

size_t plain_positions(const race_rules *rules);
plain_odds find_plain_odds(const race_rules *rules);

/* The worse misfit of the turns and the catches, for games that were capped at PLAIN_TURNS. */
double misfit_with_odds(const ek_tally *tally, const plain_odds *odds);

#endif
