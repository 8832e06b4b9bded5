/* All the rule sets that a tune has asked for in full, and what has come of them. */
#ifndef EK_STUDY_TASKS_TUNE_CANDIDATES_H
#define EK_STUDY_TASKS_TUNE_CANDIDATES_H

#include "study/tasks/tune/candidate.h"

typedef struct {
    ek_candidate *items; /* the first is the game as it stands */
    size_t count, read, capacity;
    ek_case_results baseline;
    size_t measured, skipped; /* rule sets with a report and with an error, the baseline aside */
    size_t first_skipped;     /* its trial, preferring one whose fault is more than impossible rules */
    bool has_telling_fault;
} ek_candidates;

/* Earlier candidates may move, but their old places stay readable. */
void ek_candidates_ask(ek_candidates *all, ek_plan *plan, ek_candidate candidate, const ek_trial_spec *spec);

/* Reads those that have ended since the last call. A fault of the baseline is the tune's. */
bool ek_candidates_read(ek_candidates *all, ek_plan *plan, const ek_budget *budget, ek_error *error);

/* Counts a rule set that has been tried for the first time. `fault` counts only where there is no report. */
void ek_candidates_count(ek_candidates *all, const ek_case_results *results, const ek_error *fault);

/* Those that are answered and not outdated, best first; any that miss a check come last, and `listed` gets the number
 * before them. The caller frees the array. NULL without memory. */
ek_candidate **ek_candidates_rank(const ek_candidates *all, size_t *listed, size_t *count);

/* Sets the plan's preview, which a job and an interrupted command show. The spec changes only rules. */
void ek_show_best_so_far(const ek_candidates *all, ek_plan *plan, const ek_trial_spec *spec, double miss, bool is_met);

static inline const ek_conditions *ek_baseline_conditions(const ek_candidates *all) {
    return &all->baseline.reports[0]->conditions;
}

#endif
