/* The drama measures where the chances have to be estimated. */
#ifndef EK_STUDY_ESTIMATED_DRAMA_H
#define EK_STUDY_ESTIMATED_DRAMA_H

#include "study/profile/odds.h"

/* Besides those of drama.h, the tally has these: every change of the apparent leader, noise included; the real
 * decisions; and a bit for each side that had one. */
#define EK_APPARENT_CHANGES "apparent_changes"
#define EK_DECISIONS "decisions"
#define EK_CHOOSERS "choosers"

typedef struct {
    ek_odds_source source;
    uint64_t playouts; /* from one state, where the lead is in doubt */
    uint64_t looks;    /* how many states of a game are looked at, at most */
} ek_drama_effort;

bool ek_estimate_drama(const ek_trial *trial, const ek_drama_effort *effort, const ek_block *block, ek_tally *tally,
                       const ek_budget *budget, ek_error *error);

#endif
