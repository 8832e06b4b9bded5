/* The values that a tune may move, as the optimiser's variables, and its levels as changes again. */
#ifndef EK_STUDY_TASKS_TUNE_WIDE_VARIABLES_H
#define EK_STUDY_TASKS_TUNE_WIDE_VARIABLES_H

#include "study/tasks/tune/optimiser/space.h"
#include "study/trial/spec.h"

typedef struct {
    ek_variable *items;
    struct ek_variable_meaning *meanings;
    size_t count;
} ek_variables;

/* From the request's `adjust`, in `arena`. `rules` are the baseline's, resolved. With `stays_near`, a whole number at
 * most doubles, or grows by 10. Whatever cannot move is left out. */
bool ek_list_variables(const ek_request *request, const ek_value *rules, bool stays_near, ek_arena *arena,
                       ek_variables *variables, ek_error *error);

/* Sets the spec's changes, in `arena`. */
void ek_changes_at(const ek_variables *variables, const int32_t *levels, ek_arena *arena, ek_trial_spec *spec);

#endif
