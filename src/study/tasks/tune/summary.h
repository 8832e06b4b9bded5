/* A tune's answer in words. */
#ifndef EK_STUDY_TASKS_TUNE_SUMMARY_H
#define EK_STUDY_TASKS_TUNE_SUMMARY_H

#include "study/tasks/tune/candidates.h"

/* `best` is the nearest candidate, with its results and its change as a clause; or NULL. */
void ek_add_tune_summary(ek_bytes *words, const ek_request *request, const ek_candidates *all, const ek_candidate *best,
                         const ek_case_results *results, const char *change);

#endif
