/* Trains one replica on games against itself. */
#ifndef EK_LEARNED_TRAINING_SELF_PLAY_H
#define EK_LEARNED_TRAINING_SELF_PLAY_H

#include "engine/players/learned/features/schema.h"
#include "engine/players/learned/training/replica.h"
#include "engine/players/player.h"

/* The whole of one replica's training. */
typedef struct {
    const ek_policy_request *request;
    const learned_schema *schema;
    size_t replica;
    uint64_t games;
    bool is_refresher; /* it starts from a trained network */
} learned_course;

/* Where training gives up on a game, so that sides who learn to stall cannot make it hundreds of times as slow. */
uint64_t learned_course_max_turns(const learned_course *course);

/* Plays the course's games from `first` up to `end`. After a failure the replica is only fit to be freed. */
bool learned_self_play(const learned_course *course, uint64_t first, uint64_t end, learned_replica *replica,
                       const ek_budget *budget, ek_error *error);

#endif
