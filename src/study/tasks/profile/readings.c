#include "study/tasks/profile/readings.h"

#include "engine/graph/drama.h"

ek_readings ek_start_readings(const ek_match *live, const ek_ending *ending, size_t sides, ek_tally *tally) {
    uint64_t decisions = 0, choosers = 0;
    for (size_t side = 0; side < EK_MAX_SIDES; side++) {
        decisions += ek_match_decisions(live, side);
        choosers |= (uint64_t)(ek_match_decisions(live, side) > 0) << side;
    }
    tally->outcomes[ending->outcome]++;
    ek_tally_add_measure(tally, EK_DECISIONS, (int64_t)(decisions < INT32_MAX ? decisions : INT32_MAX), 1);
    ek_tally_add_measure(tally, EK_CHOOSERS, (int64_t)choosers, 1);
    return (ek_readings){.winner = ending->outcome < sides ? ending->outcome : EK_NOBODY,
                         .favourites = {EK_NOBODY, EK_NOBODY, EK_NOBODY}};
}

void ek_read_favourite(ek_readings *readings, int reading, size_t side) {
    readings->changes[reading] += readings->favourites[reading] != EK_NOBODY && readings->favourites[reading] != side;
    readings->favourites[reading] = side;
}

#define READINGS_OF(name) ((const char *const[EK_READINGS]){name EK_AT_LEAST, name, name EK_AT_MOST})

void ek_count_readings(ek_readings *readings, uint64_t turns, ek_tally *tally) {
    for (int reading = EK_LEAST; reading < EK_READINGS; reading++) {
        if (readings->winner != EK_NOBODY) ek_read_favourite(readings, reading, readings->winner);
        ek_tally_add_measure(tally, READINGS_OF(EK_LEAD_CHANGES)[reading], (int64_t)readings->changes[reading], 1);
        if (readings->winner == EK_NOBODY) continue;
        ek_tally_add_measure(tally, READINGS_OF(EK_COMEBACK)[reading], (int64_t)readings->came_back[reading], 1);
        ek_tally_add_measure(tally, READINGS_OF(EK_DECIDED_AT)[reading],
                             (int64_t)ek_decided_at_parts(readings->decided[reading], turns), 1);
    }
}
