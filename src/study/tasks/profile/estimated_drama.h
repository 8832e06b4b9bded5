/* The drama measures by playouts, in the tally that readings.h describes. */
#ifndef EK_STUDY_TASKS_PROFILE_ESTIMATED_DRAMA_H
#define EK_STUDY_TASKS_PROFILE_ESTIMATED_DRAMA_H

#include "study/chances/odds.h"

typedef struct {
    ek_odds_source source;
    bool searches;     /* playouts can afford the searches of slow players */
    uint64_t playouts; /* from one state, where the lead is in doubt */
    uint64_t looks;    /* how many states of a game are looked at, at most */
} ek_drama_effort;

bool ek_estimate_drama(const ek_trial *trial, const ek_drama_effort *effort, const ek_block *block, ek_tally *tally,
                       const ek_budget *budget, ek_error *error);

#endif
