/* The drama of one game whose chances are estimates. Noise leaves some of it in doubt, so the tally has each measure of
 * drama.h three times: as estimated, and under these suffixes with every doubt settled downwards and upwards. */
#ifndef EK_STUDY_TASKS_PROFILE_READINGS_H
#define EK_STUDY_TASKS_PROFILE_READINGS_H

#include "engine/match.h"

#define EK_AT_LEAST " at least"
#define EK_AT_MOST " at most"

/* It also has the real decisions, and a bit for each side that had one. */
#define EK_DECISIONS "decisions"
#define EK_CHOOSERS "choosers"

enum { EK_NOBODY = EK_MAX_SIDES };
enum { EK_LEAST, EK_LIKELY, EK_MOST, EK_READINGS };

typedef struct {
    size_t winner; /* or EK_NOBODY */
    size_t favourites[EK_READINGS];
    uint64_t changes[EK_READINGS];
    uint64_t came_back[EK_READINGS];
    uint64_t decided[EK_READINGS]; /* the turn */
} ek_readings;

/* Counts a game that `live` has just finished, all but its drama. */
ek_readings ek_start_readings(const ek_match *live, const ek_ending *ending, size_t sides, ek_tally *tally);

void ek_read_favourite(ek_readings *readings, int reading, size_t side);

void ek_count_readings(ek_readings *readings, uint64_t turns, ek_tally *tally);

#endif
