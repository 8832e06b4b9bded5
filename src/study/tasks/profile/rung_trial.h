/* One rung of a skill ladder: how often each side wins. Under the method `auto` it is exact, or fails with
 * EK_BEYOND_LIMIT. */
#ifndef EK_STUDY_TASKS_PROFILE_RUNG_TRIAL_H
#define EK_STUDY_TASKS_PROFILE_RUNG_TRIAL_H

#include "study/trial/trial.h"

typedef struct {
    uint64_t games, unfinished; /* 0 when exact */
    uint64_t wins[EK_MAX_SIDES];
    double chances[EK_MAX_SIDES];
    size_t replicas; /* that shared the games, each with its own chances; or 0 */
    double replica_chances[EK_MAX_SIDES][EK_MOST_TALLIES];
    bool has_objective;
    ek_estimate mean; /* of the objective's measure */
    double stddev;
    const ek_warning *warnings;
} ek_rung_result;

extern const ek_trial_type ek_rung_trial; /* its result is an ek_rung_result */

#endif
