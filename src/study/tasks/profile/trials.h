/* The two kinds of trial in a profile, and the answers that they hand to it. */
#ifndef EK_STUDY_TASKS_PROFILE_TRIALS_H
#define EK_STUDY_TASKS_PROFILE_TRIALS_H

#include "study/trial/trial.h"

/* Answers with the reply's `rules`, `strategy`, `decisions`, `decisions_interval`, `drama` and `warning`, and with
 * `survey`, which is for the profile alone: {choosers, turns, choices: [by side], forced_win}. */
extern const ek_trial_type ek_drama_trial;

/* One rung of a skill ladder. Answers with {probabilities: [by side]} if exact, or {wins: [by side], games}. Under the
 * method `auto` it is exact or fails with EK_BEYOND_LIMIT. */
extern const ek_trial_type ek_rung_trial;

#endif
