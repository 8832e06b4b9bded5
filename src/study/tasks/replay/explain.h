/* A replay's `explain`: each side's chances after every move, and the move that swung the game most. */
#ifndef EK_STUDY_TASKS_REPLAY_EXPLAIN_H
#define EK_STUDY_TASKS_REPLAY_EXPLAIN_H

#include "study/trial/odds.h"

/* Adds them to the finished replay in `trial->answer`, by playing its game once more. */
bool ek_explain_replay(ek_trial *trial, ek_odds_source source, const ek_budget *budget, ek_error *error);

#endif
