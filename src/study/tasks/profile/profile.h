/* A profile's state between rounds, shared by its plan (profile.c), its ladders and its summary. */
#ifndef EK_STUDY_TASKS_PROFILE_PROFILE_H
#define EK_STUDY_TASKS_PROFILE_PROFILE_H

#include "study/tasks/plan.h"
#include "study/tasks/profile/trials.h"
#include "study/trial/survey.h"

typedef struct {
    const char *sides[EK_MAX_SIDES];
    size_t side_count;
    ek_lineup lineup;

    /* From the drama trial. */
    ek_survey survey;
    unsigned choosers;
} ek_profile;

/* A rung's id holds all of this, so that another machine can tell it from the id alone. No rung's id is 0. */
typedef struct {
    size_t side;
    ek_strategy strategy;
    uint64_t games; /* 0 for an exact answer */
} ek_rung;

ek_rung ek_rung_of(uint64_t id);

/* Each asks for the rungs of one side's ladder, lowest first. */
void ek_ask_exact_ladder(ek_plan *plan, size_t side);
void ek_ask_estimated_ladder(ek_plan *plan, const ek_profile *profile, size_t side);

/* Whether a side's exact ladder was asked for, and every rung came. */
bool ek_has_exact_ladder(const ek_plan *plan, size_t side);

/* Adds the side's member to `skill`. An estimated rung that is beyond a limit is left out, and named in `error`. */
bool ek_put_skill(ek_plan *plan, const ek_profile *profile, size_t side, ek_value *skill, ek_error *error);

/* The summary of a reply that is otherwise whole. `forced_win` is the reason of its warning, or NULL. */
void ek_add_profile_summary(ek_bytes *words, const ek_plan *plan, const ek_value *reply, const char *forced_win);

#endif
