/* Which rungs a side's skill ladder has: the strategies that it tries while the others play as the request says. */
#ifndef EK_STUDY_TASKS_PROFILE_LADDER_H
#define EK_STUDY_TASKS_PROFILE_LADDER_H

#include "study/chances/survey.h"
#include "study/tasks/plan.h"

enum { EK_DRAMA_TRIAL, EK_RUNG_TRIAL }; /* a profile's trial types */

typedef struct {
    ek_strategy strategy;
    bool contends; /* for the top of the ladder */
    size_t trial;
} ek_rung;

/* The rungs are lowest first, and live in the plan's arena. */
typedef struct {
    size_t side;
    const char *side_name;
    ek_objective objective;
    bool is_exact;
    ek_rung *rungs;
    size_t count;
} ek_ladder;

/* Each asks for the rungs of a ladder that has its side set, in place of any that it had. `sharers` is the number of
 * ladders that share the budget. */
void ek_ask_exact_ladder(ek_plan *plan, ek_ladder *ladder);
void ek_ask_estimated_ladder(ek_plan *plan, ek_ladder *ladder, const ek_survey *survey, const ek_lineup *lineup,
                             size_t sharers);

/* Whether it is exact, and the rungs that it rests on all came. */
bool ek_exact_ladder_stands(const ek_plan *plan, const ek_ladder *ladder);

#endif
