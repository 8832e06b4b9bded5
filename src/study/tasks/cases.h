/* `across`: a rule set is measured in each case, and judged by the worst. Without it there is one case, which changes
 * nothing. */
#ifndef EK_STUDY_TASKS_CASES_H
#define EK_STUDY_TASKS_CASES_H

#include "study/report/report.h"
#include "study/tasks/plan.h"

size_t ek_case_count(const ek_request *request);

/* Adds the case's changes after the spec's own, in `arena`. Its intervals are widened so that all cases' hold at once.
 */
void ek_add_case(const ek_request *request, size_t number, ek_arena *arena, ek_trial_spec *spec);

/* Asks for a trial in each case, in order, and gives the index of the first. */
size_t ek_ask_cases(ek_plan *plan, const ek_trial_spec *spec);

/* What ek_ask_cases was given for the trials from `first`. */
ek_trial_spec ek_spec_without_case(const ek_plan *plan, size_t first, ek_arena *arena);

typedef struct {
    size_t first;              /* the index of the first trial */
    const ek_report **reports; /* NULL for a case that has a fault */
    size_t count;
    size_t worst;            /* the case that is furthest from the target, or the first with a fault */
    const ek_report *report; /* that case's, with the checks of the case that does worst by them; NULL after a fault */
    bool is_simulated;       /* in any case */
} ek_case_results;

/* In `arena`. It fills `fault` where `report` is NULL. */
ek_case_results ek_read_cases(const ek_plan *plan, size_t first, ek_arena *arena, ek_error *fault);

/* For a sentence: "a is knight and b is mage". */
void ek_describe_case(const ek_request *request, size_t number, ek_bytes *words);

#endif
