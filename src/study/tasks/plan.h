/* What differs between the routes. A task asks for trials in rounds, reads their answers, and writes the reply. */
#ifndef EK_STUDY_TASKS_PLAN_H
#define EK_STUDY_TASKS_PLAN_H

#include "study/trial/trial.h"

typedef struct {
    const ek_request *request;
    unsigned round;     /* 0 at first */
    size_t trial_count; /* asked for in earlier rounds, and all ended */
    ek_arena arena;     /* for the task's own state, which lasts between rounds */
    void *state;

    /* A round either asks for trials, or sets `reply`. */
    ek_bytes asked;
    double progress_after; /* how far along the study is once this round's trials have ended; 1 unless set */
    ek_arena reply_arena;
    ek_value *reply;
    bool checks_met; /* true unless set */

    const struct ek_slot *slots;
} ek_plan;

typedef struct ek_planner {
    /* Round 0 is quick, and refuses what it can tell is a bad request. A later one is never postponed. */
    bool (*plan)(ek_plan *plan, const ek_budget *budget, ek_error *error);
    /* Fills in the trial with this id, given the request's own spec. It may rest on round 0's state and no more, since
     * other machines call it too, and it changes nothing but `spec` and `arena`. False for an id that it never uses. */
    bool (*describe)(const ek_plan *plan, uint64_t id, ek_arena *arena, ek_trial_spec *spec);
    /* The task has one trial, whose answer or error is the study's. */
    bool single;
} ek_planner;

/* For a task that is one report on the request as it stands. */
extern const ek_planner ek_report_planner;

/* Asks for a trial. Its answer will have the next free index. No id may be asked for twice. */
void ek_plan_ask(ek_plan *plan, uint64_t id);

uint64_t ek_plan_id(const ek_plan *plan, size_t index);

/* A copy, in `arena`, of an ended trial's answer; or NULL, and its error in `fault`. */
ek_value *ek_plan_answer(const ek_plan *plan, size_t index, ek_arena *arena, ek_error *fault);

/* Opens the trial with this id as far as ek_trial_open does. Close it even after a failure. */
bool ek_plan_open_trial(const ek_plan *plan, uint64_t id, ek_trial *trial, const ek_budget *budget, ek_error *error);

/* The `plan` of a single task. */
bool ek_plan_single(ek_plan *plan, const ek_budget *budget, ek_error *error);

#endif
