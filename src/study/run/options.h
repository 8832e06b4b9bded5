/* What the process allows a study. */
#ifndef EK_STUDY_RUN_OPTIONS_H
#define EK_STUDY_RUN_OPTIONS_H

#include "base/budget.h"

typedef struct {
    ek_limits limits;
    ek_memory *memory;  /* or NULL */
    double started;     /* on ek_now's clock */
    double max_seconds; /* from `started`; 0 for no limit */
    unsigned workers;   /* how many units may run at once, to judge the pace */
    bool simd;
} ek_study_options;

static inline ek_budget ek_study_budget(const ek_study_options *options, const atomic_bool *cancelled) {
    return (ek_budget){
        .limits = options->limits,
        .memory = options->memory,
        .cancelled = cancelled,
        .max_seconds = options->max_seconds,
        .deadline = options->max_seconds > 0 ? options->started + options->max_seconds : 0,
    };
}

#endif
