/* The rule sets that `vary`, `variants` and `across` describe, for sweeps and tunes. */
#ifndef EK_STUDY_TASKS_AXES_H
#define EK_STUDY_TASKS_AXES_H

#include "study/tasks/plan.h"

/* How many combinations the axes have. It saturates rather than wraps, and is 1 with no axes. */
uint64_t ek_combination_count(const ek_axis *axes, size_t axis_count);

/* Adds the changes of one combination to the spec's, in `arena`. */
void ek_add_combination(const ek_axis *axes, size_t axis_count, uint64_t number, ek_arena *arena, ek_trial_spec *spec);

/* The row to ask for at this place. They come in a scattered order, so that the first few are a fair sample of the
 * pace. */
uint64_t ek_scatter_stride(uint64_t rows);
static inline uint64_t ek_scattered_row(uint64_t place, uint64_t stride, uint64_t rows) {
    return place * stride % rows;
}

bool ek_vet_row_count(uint64_t rows, const ek_budget *budget, ek_error *error);

/* Refuses more rows than the limit, and strategies that the game does not have. */
bool ek_vet_axes(const ek_request *request, const ek_budget *budget, ek_error *error);

/* Whether the fault lies in the request as a whole rather than in a row's rules. */
bool ek_is_request_fault(const ek_error *fault);

#endif
