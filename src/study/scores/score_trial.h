/* Trials whose result is an ek_scores. Where they simulate, they play turn by turn, so that each game has its own dice.
 */
#ifndef EK_STUDY_SCORES_SCORE_TRIAL_H
#define EK_STUDY_SCORES_SCORE_TRIAL_H

#include "study/scores/scores.h"
#include "study/trial/trial.h"

extern const ek_trial_type ek_score_trial;
extern const ek_trial_type ek_win_share_trial;       /* it scores the wins, whatever the players aim at */
extern const ek_trial_type ek_cheap_win_share_trial; /* the same, but it fails unless the lineup is cheap to solve */

/* The games for each of `trials` whose scores are averaged into one of `figures`: the request's own, or enough for its
 * precision, or enough for about 1.5 points. `is_slow` lineups get fewer by default. */
uint64_t ek_score_games(const ek_request *request, size_t trials, size_t figures, bool is_slow);

#endif
