/* The drama measures where the chances have to be estimated. */
#ifndef EK_STUDY_TASKS_PROFILE_ESTIMATED_DRAMA_H
#define EK_STUDY_TASKS_PROFILE_ESTIMATED_DRAMA_H

#include "study/chances/odds.h"

/* Noise leaves some games in doubt. So the tally has each measure of drama.h three times: as estimated, and under these
 * suffixes with every doubt settled downwards and upwards. */
#define EK_AT_LEAST " at least"
#define EK_AT_MOST " at most"

/* It also has the real decisions, and a bit for each side that had one. */
#define EK_DECISIONS "decisions"
#define EK_CHOOSERS "choosers"

typedef struct {
    ek_odds_source source;
    bool searches;     /* playouts can afford the searches of slow players */
    uint64_t playouts; /* from one state, where the lead is in doubt */
    uint64_t looks;    /* how many states of a game are looked at, at most */
} ek_drama_effort;

bool ek_estimate_drama(const ek_trial *trial, const ek_drama_effort *effort, const ek_block *block, ek_tally *tally,
                       const ek_budget *budget, ek_error *error);

#endif
