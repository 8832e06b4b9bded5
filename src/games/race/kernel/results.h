/* What a block of races came to, as plain arrays that a kernel can add to cheaply. */
#ifndef EK_GAMES_RACE_RESULTS_H
#define EK_GAMES_RACE_RESULTS_H

#include "games/race/race.h"

/* All zeros is empty. */
typedef struct {
    uint64_t by_catch[RACE_MAX_FISH + 1]; /* finished games, by the number of fish caught */
    uint64_t *by_turns;
    size_t turn_room;
    uint64_t unfinished;
} race_results;

/* Raises `turn_room` past `turns`. Few races outlast 100,000 turns, so this stays within about a MiB. */
bool race_results_grow(race_results *results, uint64_t turns, ek_error *error);

/* Counts one game, as unfinished if `turns` is over `max_turns`. */
bool race_results_add(race_results *results, uint64_t turns, uint64_t max_turns, unsigned caught, ek_error *error);

void race_results_tally(const race_results *results, const race_setup *race, ek_tally *tally);
void race_results_free(race_results *results);

#endif
