/* What a tune keeps of each report in order to rank it and to decide what to try next. */
#ifndef EK_STUDY_TASKS_TUNE_CANDIDATE_H
#define EK_STUDY_TASKS_TUNE_CANDIDATE_H

#include "study/report/evidence.h"

enum { EK_GUIDING_CHECKS = 4 }; /* further checks still hold, but do not steer the search */

/* The figures that steer the search. */
typedef struct {
    double shares[EK_MAX_SIDES]; /* each side's; or the target outcome's, then the probability aimed at */
    size_t share_count;
    double checks[EK_GUIDING_CHECKS];
} ek_bearing;

typedef struct {
    uint64_t id;
    size_t index; /* of its trial */
    bool answered, simulated;
    ek_standing target, checks;
    bool unwon; /* it is to be fair, but most of its games have no winner */
    double miss, tolerance, turns;
    int64_t states;
    size_t changed; /* how many rules and strategies differ from the baseline's */
    double size;    /* of those changes together */
    ek_bearing bearing;
} ek_candidate;

/* Fills all but `id` and `index`. */
void ek_candidate_read(ek_candidate *candidate, const ek_value *report, const ek_trial_spec *spec,
                       const ek_value *baseline);

/* It meets the target, and misses no check. */
bool ek_candidate_succeeds(const ek_candidate *candidate);

/* For qsort, on pointers to candidates: those that meet the target by fewest changes, smallest change and miss; then
 * the rest by miss. */
int ek_candidate_order(const void *a, const void *b);

/* What changed, as a clause: "change tie from fish to draw". */
void ek_describe_changes(ek_bytes *words, const ek_value *report, const ek_trial_spec *spec, const ek_value *baseline);

#endif
