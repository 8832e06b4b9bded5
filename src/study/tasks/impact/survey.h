/* The first trial of each rule set: whether its lineup can be solved, and which options its games offer. */
#ifndef EK_STUDY_IMPACT_SURVEY_H
#define EK_STUDY_IMPACT_SURVEY_H

#include "study/scores/scores.h"
#include "study/trial/trial.h"

typedef struct {
    bool is_solved, is_slow;
    ek_option_usage *options; /* those that the request asks about, the most used first */
    size_t option_count;
    uint64_t left_out;       /* options past the most that are tried */
    bool has_more;           /* and there are more than were counted */
    const char *assumptions; /* sentences on the play */
    const ek_value *details; /* the players' own members */
    const ek_warning *warnings;
} ek_option_survey;

extern const ek_trial_type ek_survey_trial;
extern const ek_trial_type ek_cheap_survey_trial; /* it fails unless the lineup is cheap to solve */

#endif
