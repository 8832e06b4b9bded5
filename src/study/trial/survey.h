/* A rough idea of a game, from a few cheap ones, by which estimates are sized. They count turns, never the clock. */
#ifndef EK_STUDY_TRIAL_SURVEY_H
#define EK_STUDY_TRIAL_SURVEY_H

#include "study/trial/trial.h"

typedef struct {
    double turns, choices[EK_MAX_SIDES]; /* a game's */
} ek_survey;

/* In a replay the request's cap only cuts the telling short, so its chances are those of the whole game. */
uint64_t ek_playout_max_turns(const ek_trial *trial);

/* Plays games until about `turns` turns are spent. The trial is ready for live play. */
bool ek_take_survey(const ek_trial *trial, double turns, ek_survey *survey, const ek_budget *budget, ek_error *error);

/* How many turns a few seconds buy in this game. */
double ek_affordable_turns(const ek_game *game);

/* The turns that one game costs, the searches of `mcts` sides included. */
double ek_game_cost(const ek_survey *survey, const ek_lineup *lineup);

/* The same for a playout from an average point of a game. */
double ek_playout_cost(const ek_survey *survey, const ek_lineup *lineup);

/* Random play in place of each `mcts`. */
ek_lineup ek_without_searches(const ek_lineup *lineup);

#endif
