/* Finds few and small changes that bring every signal into its band. It probes each variable, solves a linear model for
 * the next rule sets within a trust region, and learns from how they turn out. Where that stalls, it falls back on
 * compass search. Once one meets the target, the same search goes on among the cheaper ones alone. It knows nothing of
 * games, and depends on nothing but its readings and its seed. */
#ifndef EK_STUDY_TASKS_TUNE_OPTIMISER_OPTIMISER_H
#define EK_STUDY_TASKS_TUNE_OPTIMISER_OPTIMISER_H

#include "base/random.h"
#include "study/tasks/tune/optimiser/compass.h"
#include "study/tasks/tune/optimiser/model.h"

/* A point to measure. All of one round should share their dice. */
typedef struct {
    size_t point;
    size_t probed; /* the variable, where the point is a probe; else SIZE_MAX */
    double error;  /* the standard error that will do */
} ek_measurement;

typedef struct {
    ek_search_points points; /* the first is the start */
    ek_measurement *round;
    size_t round_count;

    ek_linear_model model;
    ek_random random;
    size_t centre, best; /* `best` is the cheapest point that is met, or SIZE_MAX */
    double centre_loss;  /* what a point must beat to become the centre */
    double radius;
    unsigned stalls;      /* rounds since the centre's loss fell */
    unsigned idle_rounds; /* since `best` changed */
    unsigned probings;
    size_t probed_at;              /* how many points there were after the last probes */
    bool is_probing, has_proposed; /* in the last round */

    ek_compass compass;
    bool follows_compass;
    size_t hollow;             /* the point where the compass last ended, or SIZE_MAX */
    double lowest_loss;        /* as of the last real gain */
    unsigned fruitless_rounds; /* of proposals, since then */
} ek_optimiser;

/* It tries at most `budget` points besides the start, and lives in `arena`. False without memory. */
bool ek_optimiser_open(ek_optimiser *optimiser, const ek_space *space, size_t budget, uint64_t seed, ek_arena *arena);

/* Learns from the last round, whose readings have gone to ek_points_record, and fills the next. False when it is done.
 */
bool ek_optimiser_next(ek_optimiser *optimiser);

#endif
