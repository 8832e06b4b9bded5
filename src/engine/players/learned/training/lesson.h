/* What one game teaches: actor-critic gradients from lambda-returns, with a bonus for entropy. */
#ifndef EK_LEARNED_TRAINING_LESSON_H
#define EK_LEARNED_TRAINING_LESSON_H

#include "engine/players/learned/features/schema.h"
#include "engine/players/learned/training/episode.h"
#include "engine/players/learned/training/host.h"
#include "engine/players/learned/training/optimiser.h"
#include "engine/players/learned/training/replica.h"

/* Sums over the steps since the last update. */
typedef struct {
    uint64_t games, steps;
    double advantage_square, points, points_square;
} learned_batch;

typedef struct {
    const learned_schema *schema;
    const ek_objective *objective;
    const learned_replica *replica;
    const learned_vectors *vectors;
    float lambda; /* how far a return looks past the next estimate */
    bool by_side; /* a side follows its own estimates alone, since others' know nothing of what it chose in secret */
    /* In typical advantages. Entropy's pull fades as an option's chance does, and the barrier's does not, so an option
     * that was written off too early can come back. */
    float entropy_bonus, barrier, anchoring;
} learned_lesson;

/* Adds to the optimiser's gradients and to the batch. It overwrites the episode's outputs. */
void learned_learn(const learned_lesson *lesson, learned_episode *episode, const learned_result *result,
                   learned_optimiser *optimiser, learned_batch *batch);

/* What these shares of a win, and of nobody winning, are worth to a side. Among rivals a game that nobody wins is split
 * evenly, and for a team it is lost. */
static inline float learned_worth(const float *wins, size_t side, size_t sides, bool is_contested) {
    return wins[side] + (is_contested ? wins[sides] / (float)sides : 0);
}

#endif
