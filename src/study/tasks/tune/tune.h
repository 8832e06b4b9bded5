/* A tune's state between rounds, shared by its search (tune.c) and its reply (tune_reply.c). */
#ifndef EK_STUDY_TASKS_TUNE_TUNE_H
#define EK_STUDY_TASKS_TUNE_TUNE_H

#include "study/tasks/plan.h"
#include "study/tasks/tune/candidate.h"
#include "study/tasks/tune/neighbourhood.h"

typedef struct {
    ek_neighbourhood around;
    enum { EK_TUNE_SINGLES, EK_TUNE_PAIRS, EK_TUNE_SEARCHED, EK_TUNE_RECHECKED } phase;
    const ek_value *baseline;
    ek_candidate *tried; /* one a trial, the baseline first */
    size_t count, capacity;
    size_t measured, skipped; /* rule sets with a report and with an error, the baseline aside */
    size_t first_skipped;     /* its trial, preferring one whose fault is more than impossible rules */
    bool has_telling_fault;
} ek_tune;

/* Sets `plan->reply` from the candidates, which are in order. */
bool ek_tune_reply(ek_plan *plan, const ek_tune *tune, ek_candidate *const *ranked, size_t count,
                   const ek_budget *budget, ek_error *error);

/* The spec of a trial that the tune has asked for, in `arena`. */
ek_trial_spec ek_tune_spec(const ek_plan *plan, uint64_t id, ek_arena *arena);

#endif
