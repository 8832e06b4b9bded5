/* How the kernels play one set of rules. All of it follows from the request and never from the processor, since it
 * decides which random bits become which rolls. */
#ifndef EK_GAMES_RACE_PLAN_H
#define EK_GAMES_RACE_PLAN_H

#include "games/race/race.h"

enum {
    RACE_MAX_STRIP_BITS = 10,
    RACE_MAX_DIE_BITS = 6,
    RACE_SMALL_DIE = 8,     /* dice of up to this many faces have code of their own */
    RACE_WIDEST_PLANE = 512 /* in games */
};

/* Which fish the colour of a safe one moves. RACE_PICK_ONLY is for rules under which just one can be left. */
typedef enum { RACE_PICK_NONE, RACE_PICK_ONLY, RACE_PICK_RANDOM, RACE_PICK_FRONT, RACE_PICK_BACK } race_pick;

typedef struct {
    const race_setup *race;
    race_pick pick;
    bool scalar; /* it has dice of its own, and is played one game at a time */
    unsigned strip_bits, die_bits;
    unsigned even_bits; /* a large die's lowest bits, which have no say in whether a pattern is a face */
    unsigned rerolls;   /* a large die's further tries, within a step, for the games whose pattern was no face */
    unsigned turn_cost; /* of a batch, roughly, in operations on planes */
} race_plan;

/* False where only the state graph knows how this lineup chooses. */
bool race_make_plan(const race_setup *race, const ek_lineup *lineup, race_plan *plan);

/* Whether planes of this many words are faster than the serial backend. Both play the same games, so this alone may
 * depend on the processor. */
bool race_slicing_pays(const race_plan *plan, unsigned words);

/* How many games take about 2 ms. */
uint64_t race_block_games(const race_plan *plan, uint64_t max_turns);

#endif
