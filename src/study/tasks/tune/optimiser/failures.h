/* Rule sets that are known to fail without being tried: a signal was out of its band, and nothing that it depends on
 * differs. Without this, a search can spend its budget on moving the values of a case that is met already. */
#ifndef EK_STUDY_TASKS_TUNE_OPTIMISER_FAILURES_H
#define EK_STUDY_TASKS_TUNE_OPTIMISER_FAILURES_H

#include "study/tasks/tune/optimiser/model.h"

typedef struct {
    const ek_linear_model *model;
    uint64_t *hashes; /* sorted; of a signal with the levels that it depends on */
    size_t count;
} ek_known_failures;

/* In `arena`. */
ek_known_failures ek_list_failures(const ek_linear_model *model, const ek_search_points *tried, ek_arena *arena);

/* How many signals are known to fail at these levels. */
size_t ek_count_failures(const ek_known_failures *failures, const int32_t *levels);

#endif
