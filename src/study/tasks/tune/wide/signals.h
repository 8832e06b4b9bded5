/* Reports as the optimiser's signals: for each case, how far it is from the target, and from each bound of `require`.
 */
#ifndef EK_STUDY_TASKS_TUNE_WIDE_SIGNALS_H
#define EK_STUDY_TASKS_TUNE_WIDE_SIGNALS_H

#include "study/tasks/cases.h"
#include "study/tasks/tune/optimiser/space.h"

typedef struct {
    const ek_request *request;
    const ek_case_results *baseline; /* which says how many sides each case has */
    uint64_t final_games;            /* that will confirm a simulated case */
    bool *is_one_sided;
    size_t count;
} ek_signals;

/* Borrows its arguments, and lives in `arena`. */
ek_signals ek_list_signals(const ek_request *request, const ek_case_results *baseline, uint64_t final_games,
                           ek_arena *arena);

/* Fills a reading for each signal, from results that have no fault. */
void ek_read_signals(const ek_signals *signals, const ek_case_results *results, ek_reading *readings);

#endif
