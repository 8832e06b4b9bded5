/* What differs between the tasks. A planner asks for trials in rounds, reads their results, and writes the reply. */
#ifndef EK_STUDY_TASKS_PLAN_H
#define EK_STUDY_TASKS_PLAN_H

#include "study/run/options.h"
#include "study/storage/trial_list.h"

typedef struct {
    const ek_request *request;
    const ek_study_options *options;
    const ek_trial_list *trials; /* those of earlier rounds, which have all ended */
    unsigned round;              /* 0 at first */
    ek_arena arena;              /* for the task's own state, which lasts between rounds */
    void *state;
    ek_account account;

    /* A round either asks for trials, or sets the reply's document. */
    ek_bytes asked;          /* of ek_listed_trial */
    bool is_single;          /* its one trial writes the reply, and its fault is the study's */
    double progress_after;   /* how far along the study is once this round's trials have ended; 1 unless set */
    const ek_value *preview; /* an object in `arena` that shows what has been found so far, or NULL */
    ek_result reply;
} ek_plan;

typedef struct ek_planner {
    /* Round 0 is quick, and refuses what it can tell is a bad request. */
    bool (*plan)(ek_plan *plan, const ek_budget *budget, ek_error *error);
    const ek_trial_type *trial_types[3]; /* by a spec's `type` */
} ek_planner;

/* Borrows all three. */
ek_plan ek_plan_open(const ek_request *request, const ek_trial_list *trials, const ek_study_options *options);
void ek_plan_close(ek_plan *plan);
bool ek_plan_round(ek_plan *plan, const ek_budget *budget, ek_error *error);

/* Counts what the plan and its reply hold by now against the shared memory. */
bool ek_plan_charge(ek_plan *plan, ek_error *error);

/* That, and the budget. Call it as they grow. */
bool ek_plan_check(ek_plan *plan, const ek_budget *budget, ek_error *error);

/* Asks for a trial, and gives its index. */
size_t ek_plan_ask(ek_plan *plan, const ek_trial_spec *spec);

static inline size_t ek_plan_asked(const ek_plan *plan) { return plan->asked.size / sizeof(ek_listed_trial); }

/* A copy, in `arena`, of an ended trial's result, of the struct that its type gives; or NULL, and `fault`. */
void *ek_plan_result(const ek_plan *plan, size_t index, ek_arena *arena, ek_error *fault);

/* A copy of an ended trial's spec, in `arena`. */
ek_trial_spec ek_plan_spec(const ek_plan *plan, size_t index, ek_arena *arena);

/* The `plan` of a task that is one trial of the request as it stands. */
bool ek_plan_single(ek_plan *plan, const ek_budget *budget, ek_error *error);

/* Each opens a trial as far as ek_trial_open does. Close it even after a failure. */
bool ek_open_trial(const ek_request *request, const ek_trial_spec *spec, ek_trial *trial, const ek_budget *budget,
                   ek_error *error);
bool ek_open_described_trial(const ek_request *request, ek_span description, ek_trial *trial, const ek_budget *budget,
                             ek_error *error);

#endif
