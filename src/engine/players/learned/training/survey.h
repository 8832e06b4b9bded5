/* Plays random games to find out how a game's views and options should be read, and how much a game costs. */
#ifndef EK_LEARNED_TRAINING_SURVEY_H
#define EK_LEARNED_TRAINING_SURVEY_H

#include "engine/players/learned/features/schema.h"
#include "engine/players/player.h"

/* It is the same for every seed, and briefer before a training of few `games` (0 if that is not known). The caller
 * frees the result. */
learned_schema *learned_survey(const ek_policy_request *request, uint64_t games, const ek_budget *budget,
                               ek_error *error);

#endif
