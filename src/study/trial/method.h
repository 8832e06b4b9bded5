/* How a trial's games are played: by the game's kernel, by walking the state graph, or turn by turn. The choice follows
 * from the request and counted work alone, so a seed repeats on any machine. */
#ifndef EK_STUDY_TRIAL_METHOD_H
#define EK_STUDY_TRIAL_METHOD_H

#include "study/trial/trial.h"

/* Whether some side plays the optimum and may have a choice to make. */
bool ek_trial_needs_policy(const ek_trial *trial);

/* Builds `trial->chain`. A fault that exploring meets in a script is given a seed that replays it, if one is found. */
bool ek_trial_explore(ek_trial *trial, const ek_chain_options *options, const ek_budget *budget, ek_error *error);

/* The same where simulating will do instead: a game that is plainly beyond the options' cap fails without being
 * explored. */
bool ek_trial_explore_if_small(ek_trial *trial, const ek_chain_options *options, const ek_budget *budget,
                               ek_error *error);

/* How far to explore where simulating is the alternative, at `times` the usual allowance. Use them with
 * ek_with_direct_limits. */
ek_chain_options ek_cheap_options(const ek_game *game, unsigned uses, uint64_t times);

/* The usual allowance, or more where the games that a simulation would play pay for it. */
ek_chain_options ek_trial_cheap_options(const ek_trial *trial, unsigned uses);

/* A choice of method must come out the same in a job, so it is made under a direct request's limits. */
ek_budget ek_with_direct_limits(const ek_budget *budget);

/* The last step before a simulation: it chooses how the games will be played. `may_explore` is false where it is known
 * that the state graph is too large to pay. */
bool ek_trial_start_playing(ek_trial *trial, bool may_explore, const ek_budget *budget, ek_error *error);

/* As a trial type's `play`, after that. */
bool ek_trial_play(const ek_trial *trial, const ek_block *block, ek_tally *tallies, const ek_budget *budget,
                   ek_error *error);

#endif
