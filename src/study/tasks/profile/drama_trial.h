/* A profile's first trial: it finds whether the state graph fits, counts decisions and measures the drama. */
#ifndef EK_STUDY_TASKS_PROFILE_DRAMA_TRIAL_H
#define EK_STUDY_TASKS_PROFILE_DRAMA_TRIAL_H

#include "study/chances/learned_odds.h"

enum { EK_DRAMA_LEAD_CHANGES, EK_DRAMA_COMEBACK, EK_DRAMA_DECIDED_AT, EK_DRAMA_MEASURE_COUNT };

typedef struct {
    ek_estimate mean; /* unknown where no game has the measure */
    double share;     /* of the finished games */
} ek_drama_measure;

typedef struct {
    ek_conditions conditions;
    ek_survey survey;
    unsigned choosers; /* a bit for each side that has real choices */
    ek_estimate decisions;
    bool counts_decisions; /* exactly */

    uint64_t games;
    uint64_t playouts; /* behind each estimated chance; 0 where the chances are exact */
    ek_odds_quality quality;
    const char *slow_player, *stand_in; /* where the playouts could not afford a player; else NULL */
    double unfinished;
    ek_drama_measure measures[EK_DRAMA_MEASURE_COUNT];

    const char *forced_win, *forced_win_reason; /* or NULL */
    const ek_warning *warnings;
} ek_drama;

extern const ek_trial_type ek_drama_trial; /* its result is an ek_drama */

/* Adds `rules`, `strategy`, `decisions`, `decisions_interval`, `drama` and `warning`. */
void ek_put_drama(ek_arena *arena, ek_value *document, const ek_drama *drama);

#endif
