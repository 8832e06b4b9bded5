/* The fish race ("Tempo, kleine Fische!"): a boat chases fish down a river, one roll of a colour die a turn.
 * The die's faces are the fishers' colours first, then one for each fish, so fish number i has face `fishers + i`. */
#ifndef EK_GAMES_RACE_H
#define EK_GAMES_RACE_H

#include "engine/game.h"

enum { RACE_MAX_LENGTH = 1000, RACE_MAX_COLOURS = 64, RACE_MAX_FISH = RACE_MAX_COLOURS - 1 };

enum { RACE_FISH_WIN, RACE_FISHERS_WIN, RACE_DRAW, RACE_OUTCOME_COUNT }; /* the first two are the sides as well */
enum { RACE_CAUGHT_MEASURE, RACE_SAVED_MEASURE, RACE_MEASURE_COUNT };    /* indices into `base.measures` */
enum { RACE_FRONT, RACE_BACK };                                          /* the game's own strategies */

typedef struct {
    ek_setup base;
    unsigned length; /* the river is strips 1 to `length`; the boat starts at 0 */
    unsigned colours, fishers, fish;
    uint16_t starts[RACE_MAX_FISH];
    bool caught_moves_boat; /* caught_roll is "boat" */
    bool safe_moves_fish;   /* safe_roll is "any_fish" */
    size_t tie_outcome;
    const char *colour_names[RACE_MAX_COLOURS]; /* by face */
} race_setup;

typedef enum { RACE_SWIMMING, RACE_CAUGHT, RACE_SAFE } race_status;

typedef struct {
    uint16_t strip; /* ahead of the boat while it swims, `length + 1` once safe, and where it was caught otherwise */
    uint8_t status; /* a race_status */
} race_fish;

enum { RACE_NO_ROLL = -1 };

/* While the oracle chooses, this still holds the positions from before the turn. The options are the swimming fish, one
 * each, by ascending strip and then by number. */
typedef struct {
    ek_instance base;
    unsigned boat;
    unsigned caught, saved;
    int roll; /* the last face, or RACE_NO_ROLL */
    race_fish fish[RACE_MAX_FISH];
} race_instance;

extern const ek_game ek_race_game;

static inline const race_setup *race_setup_of(const ek_setup *setup) { return (const race_setup *)setup; }

/* Who has won, once the river is empty. */
static inline size_t race_outcome(const race_setup *race, unsigned caught) {
    if (2 * caught == race->fish) return race->tie_outcome;
    return 2 * caught > race->fish ? RACE_FISHERS_WIN : RACE_FISH_WIN;
}

static inline void race_fill_ending(const race_setup *race, unsigned caught, ek_ending *ending) {
    ending->outcome = race_outcome(race, caught);
    ending->measure_count = RACE_MEASURE_COUNT;
    for (size_t i = 0; i < RACE_MEASURE_COUNT; i++) ending->measures[i].name = race->base.measures[i];
    ending->measures[RACE_CAUGHT_MEASURE].value = caught;
    ending->measures[RACE_SAVED_MEASURE].value = race->fish - caught;
}

#endif
