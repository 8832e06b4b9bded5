/* A tune's reply, from what it found. */
#ifndef EK_STUDY_TASKS_TUNE_TUNE_REPLY_H
#define EK_STUDY_TASKS_TUNE_TUNE_REPLY_H

#include "study/tasks/plan.h"
#include "study/tasks/tune/candidate.h"

typedef struct {
    const ek_report *baseline;
    const ek_candidate *as_given; /* the baseline's */
    size_t measured, skipped;     /* rule sets with a report and with an error, the baseline aside */
    size_t first_skipped;         /* its trial, preferring one whose fault is more than impossible rules */
    bool has_telling_fault;
} ek_tune_findings;

/* The candidates are in order. */
bool ek_write_tune_reply(ek_plan *plan, const ek_tune_findings *findings, ek_candidate *const *ranked, size_t count,
                         const ek_budget *budget, ek_error *error);

#endif
