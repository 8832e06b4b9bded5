/* The rows that `vary` and `variants` describe, for sweeps and tunes. */
#ifndef EK_STUDY_TASKS_ROWS_H
#define EK_STUDY_TASKS_ROWS_H

#include "study/tasks/plan.h"

/* Saturates rather than wraps. With no axes there is one row. */
uint64_t ek_row_count(const ek_request *request);

bool ek_vet_row_count(uint64_t rows, const ek_budget *budget, ek_error *error);

/* Refuses more rows than the limit, and strategies that the game does not have. Row `n` is the trial with id `n`. */
bool ek_rows_vet(const ek_plan *plan, const ek_budget *budget, ek_error *error);

/* Asks for every row, in a scattered order, so that the first few are a fair sample of the pace. */
void ek_ask_rows(ek_plan *plan);

/* Sets the spec's changes, in `arena`. False for a row that there is not. */
bool ek_row_changes(const ek_request *request, uint64_t row, ek_arena *arena, ek_trial_spec *spec);

/* Whether the fault lies in the request as a whole rather than in a row's rules. */
bool ek_is_request_fault(const ek_error *fault);

/* Adds an object to `rows`, with `changes` and then the members of `report`, which is in `arena` and is used up. */
ek_value *ek_put_row(ek_arena *arena, ek_value *rows, const ek_trial_spec *spec, const char *description,
                     ek_value *report);

/* Adds to the list `varied` the labels of these changes that it lacks. */
void ek_note_varied(ek_arena *arena, ek_value *varied, const ek_change *changes, size_t count);

/* The same for every change in the request. */
void ek_note_all_varied(ek_arena *arena, ek_value *varied, const ek_request *request);

#endif
