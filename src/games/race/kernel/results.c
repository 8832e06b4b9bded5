#include "games/race/kernel/results.h"

#include <stdlib.h>
#include <string.h>

bool race_results_grow(race_results *results, uint64_t turns, ek_error *error) {
    size_t room = turns + turns / 4 + 32;
    uint64_t *grown = realloc(results->by_turns, room * sizeof *grown);
    if (grown == NULL) return ek_fail_memory(error);
    memset(grown + results->turn_room, 0, (room - results->turn_room) * sizeof *grown);
    results->by_turns = grown;
    results->turn_room = room;
    return true;
}

bool race_results_add(race_results *results, uint64_t turns, uint64_t max_turns, unsigned caught, ek_error *error) {
    if (turns > max_turns) {
        results->unfinished++;
        return true;
    }
    if (turns >= results->turn_room && !race_results_grow(results, turns, error)) return false;
    results->by_turns[turns]++;
    results->by_catch[caught]++;
    return true;
}

void race_results_tally(const race_results *results, const race_setup *race, ek_tally *tally) {
    const char *const *names = race->base.measures;
    for (size_t turns = 0; turns < results->turn_room; turns++) {
        ek_tally_add_measure(tally, EK_TURNS, (int64_t)turns, results->by_turns[turns]);
    }
    for (unsigned count = 0; count <= race->fish; count++) {
        tally->outcomes[race_outcome(race, count)] += results->by_catch[count];
        ek_tally_add_measure(tally, names[RACE_CAUGHT_MEASURE], count, results->by_catch[count]);
        ek_tally_add_measure(tally, names[RACE_SAVED_MEASURE], count, results->by_catch[race->fish - count]);
    }
    tally->unfinished += results->unfinished;
}

void race_results_free(race_results *results) {
    free(results->by_turns);
    *results = (race_results){0};
}
