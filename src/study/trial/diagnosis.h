/* Games played only to find out what is wrong with a script. */
#ifndef EK_STUDY_TRIAL_DIAGNOSIS_H
#define EK_STUDY_TRIAL_DIAGNOSIS_H

#include "engine/match.h"

typedef struct {
    ek_players players;
    uint64_t seed, max_turns;
} ek_diagnosis;

/* Exploring and training meet a script's faults without a seed. For such an error, this plays games until one meets a
 * fault, which gives a seed that the designer can replay. Returns false. */
bool ek_find_fault_seed(ek_diagnosis games, const ek_budget *budget, ek_error *error);

/* Fails if none of the first games ends, which a sound game shows to be untrue at the cost of one. */
bool ek_check_that_games_end(ek_diagnosis games, const ek_budget *budget, ek_error *error);

/* The same under random play, for players that could not be prepared. */
bool ek_check_that_random_games_end(ek_diagnosis games, const ek_budget *budget, ek_error *error);

#endif
