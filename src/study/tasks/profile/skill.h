/* What a side's ladder came to. */
#ifndef EK_STUDY_TASKS_PROFILE_SKILL_H
#define EK_STUDY_TASKS_PROFILE_SKILL_H

#include "study/tasks/profile/ladder.h"

typedef struct {
    const char *strategy;
    ek_estimate chance, mean;
    uint64_t games;
} ek_skill_rung;

typedef struct {
    const char *side;
    bool is_exact;
    const char *measure;  /* that is played for, and that `gain` is then in; or NULL */
    double stddev;        /* of that measure, under the top strategy */
    ek_skill_rung *rungs; /* those that came */
    size_t rung_count;
    const char *top; /* NULL where only random play came */
    bool top_is_perfect;
    ek_estimate gain; /* of the top over random play; unknown without a top */
    ek_error fault;   /* of the first rung that did not come, if it has a code */
} ek_skill;

/* It lives in the reply's arena. Gathers the rungs' warnings. Fails on a fault that leaves the ladder no meaning. */
bool ek_read_skill(ek_plan *plan, const ek_ladder *ladder, ek_skill *skill, ek_warnings *warnings, ek_error *error);

void ek_put_skill(ek_arena *arena, ek_value *parent, const ek_skill *skill);

#endif
