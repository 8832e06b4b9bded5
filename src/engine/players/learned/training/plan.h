/* How long training is, and how it is cut into stages. Both follow from counted work, never from the clock. */
#ifndef EK_LEARNED_TRAINING_PLAN_H
#define EK_LEARNED_TRAINING_PLAN_H

#include "engine/players/learned/training/self_play.h"

/* For each replica, where the request gives no number. */
uint64_t learned_default_games(const learned_schema *schema);

/* For a player that starts from another, in place of `games` from nothing. */
uint64_t learned_refresher_games(uint64_t games);

size_t learned_stage_count(const learned_schema *schema, uint64_t games);

/* Plays one stage, and whatever assessments fall due. After a failure the replica is only fit to be freed. */
bool learned_run_stage(const learned_course *course, size_t stage, learned_replica *replica, const ek_budget *budget,
                       ek_error *error);

#endif
