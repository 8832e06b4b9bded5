/* The search that moves many values at once. It runs the optimiser on brief trials, and then has its finalists measured
 * in full, on a fresh seed, as candidates. */
#ifndef EK_STUDY_TASKS_TUNE_WIDE_SEARCH_H
#define EK_STUDY_TASKS_TUNE_WIDE_SEARCH_H

#include "study/tasks/tune/candidates.h"

typedef struct ek_wide_search ek_wide_search;

/* The games that a simulated case gets in full: enough to show that it lies well within the tolerance. */
uint64_t ek_confirming_games(const ek_request *request, size_t sides);

/* Once the baseline has been read. It lives in the plan's arena, and stays NULL where nothing can move. A search that
 * `is_fallback` comes after the neighbourhood's, and keeps to smaller changes and fewer rule sets. */
bool ek_wide_search_open(ek_plan *plan, ek_candidates *all, bool is_fallback, ek_wide_search **search, ek_error *error);

/* Reads the last round, and asks for the next. It asks for nothing once it is done. */
bool ek_wide_search_step(ek_wide_search *search, const ek_budget *budget, ek_error *error);

#endif
