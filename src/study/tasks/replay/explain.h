/* A replay's `explain`: each side's chances after every move, and the move that swung the game most. */
#ifndef EK_STUDY_TASKS_REPLAY_EXPLAIN_H
#define EK_STUDY_TASKS_REPLAY_EXPLAIN_H

#include "study/chances/odds.h"

typedef struct {
    ek_value *document, *moves; /* the reply so far, and its list of moves */
    size_t outcome;             /* the setup's `outcome_count` if the game is unfinished */
    const char *summary;
} ek_told_game;

/* Adds them to the replay, by playing its game once more. The trial was readied by ek_odds_prepare. */
bool ek_explain_replay(ek_trial *trial, ek_told_game *told, const ek_budget *budget, ek_error *error);

#endif
