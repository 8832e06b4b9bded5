/* A rough idea of a game, from a few cheap ones, by which estimates are sized. They count work, never the clock. */
#ifndef EK_STUDY_CHANCES_SURVEY_H
#define EK_STUDY_CHANCES_SURVEY_H

#include "study/trial/trial.h"

/* A request for few games is one for a quick answer, so whatever learns has at most this many games for each. */
enum { EK_TRAINING_PER_GAME = 10 };

typedef struct {
    double turns, choices[EK_MAX_SIDES]; /* a game's */
    double instructions;                 /* a turn's, in a script */
    bool has_chance;                     /* some game rolled or drew */
} ek_survey;

/* Plays games until about `turns` turns are spent, or a small share of those that can be afforded. The trial is ready
 * for live play. */
bool ek_take_survey(const ek_trial *trial, uint64_t max_turns, double turns, ek_survey *survey, const ek_budget *budget,
                    ek_error *error);

/* How many turns a few seconds buy in this game. */
double ek_affordable_turns(const ek_game *game, const ek_survey *survey);

/* The turns that one game costs, its players' searches included. */
double ek_game_cost(const ek_survey *survey, const ek_lineup *lineup);

/* The same for a playout from an average point of a game. */
double ek_playout_cost(const ek_survey *survey, const ek_lineup *lineup);

void ek_code_survey(ek_codec *codec, ek_survey *survey);

#endif
