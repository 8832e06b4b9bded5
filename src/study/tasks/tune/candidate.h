/* What a tune keeps of each report in order to rank it and to decide what to try next. */
#ifndef EK_STUDY_TASKS_TUNE_CANDIDATE_H
#define EK_STUDY_TASKS_TUNE_CANDIDATE_H

#include "study/tasks/cases.h"
#include "study/tasks/tune/near/neighbourhood.h"

enum { EK_GUIDING_CHECKS = 4 }; /* further checks still hold, but do not steer the search */

/* The figures that steer the search. */
typedef struct {
    double shares[EK_MAX_SIDES]; /* each side's; or the target outcome's, then the probability aimed at */
    size_t share_count;
    double checks[EK_GUIDING_CHECKS];
} ek_guide;

typedef struct {
    size_t index;           /* of its first trial */
    uint64_t row;           /* among the request's axes, where it has any */
    ek_neighbour neighbour; /* where it has none */
    size_t point;           /* of the wide search, where `is_from_search` */
    bool is_from_search;
    bool is_recheck;  /* measured on a fresh seed */
    bool is_outdated; /* by a later measurement */
    bool answered, simulated;
    ek_standing target, checks;
    bool unwon;               /* it is to be fair, but most of its games have no winner */
    bool hangs_on_unfinished; /* its target could be met or missed, as the unfinished games go */
    double miss, tolerance, turns;
    int64_t states;
    size_t changed; /* how many rules and strategies differ from the baseline's */
    double size;    /* of those changes together */
    ek_guide guide;
} ek_candidate;

/* Fills the members from `answered` on. `baseline` has the conditions of its first case. */
void ek_candidate_read(ek_candidate *candidate, const ek_case_results *results, const ek_trial_spec *spec,
                       const ek_conditions *baseline);

/* It meets the target, and misses no check. */
bool ek_candidate_succeeds(const ek_candidate *candidate);

/* For qsort, on pointers to candidates: those that meet the target by fewest changes, smallest change and miss; then
 * the rest by miss. */
int ek_candidate_order(const void *a, const void *b);

/* What changed, as a clause: "change tie from fish to draw". */
void ek_describe_changes(ek_bytes *words, const ek_conditions *now, const ek_trial_spec *spec,
                         const ek_conditions *baseline);

#endif
