/* What an impact finds about one rule set. */
#ifndef EK_STUDY_IMPACT_FINDINGS_H
#define EK_STUDY_IMPACT_FINDINGS_H

#include "study/report/estimate.h"
#include "study/tasks/impact/survey.h"
#include "study/tasks/plan.h"

typedef enum {
    EK_ORDINARY,
    EK_ESSENTIAL,
    EK_NEVER_WORTH_TAKING,
    EK_ONLY_LOOKS_STRONG,
    EK_OPTION_VERDICTS
} ek_option_verdict;
extern const char *const ek_option_verdict_names[EK_OPTION_VERDICTS];

typedef struct {
    const char *tag, *name;
    unsigned sides;
    ek_estimate offered, taken, wins_when_taken, ban_cost, force_cost;
    double usual_score; /* of those sides, in free play */
    double overruled;   /* picks a game, under its ban */
    ek_option_verdict verdict;
    const char *fault; /* why a figure is unknown, or NULL */
    size_t rank;       /* by use */
} ek_option_impact;

typedef struct {
    const ek_value *changes; /* an object, by label */
    ek_error fault;          /* where it has a code, nothing below is set */
    const ek_option_survey *survey;
    const ek_scores *free_play;
    ek_option_impact *options; /* the greatest ban_cost first */
    size_t option_count;
    uint64_t games;   /* of each trial that simulated; 0 where none did */
    double threshold; /* the cost from which an option is essential */
} ek_impact_findings;

/* Asks for the trials of a rule set: free play, and each option banned, forced and, where solved, watched for each
 * side. */
void ek_ask_restricted_trials(ek_plan *plan, ek_trial_spec spec, const ek_option_survey *survey);
uint64_t ek_count_restricted_trials(const ek_option_survey *survey);

/* Reads those trials, from index `first`, into the reply's arena. `changes` and `survey` are already set. */
void ek_read_restricted_trials(ek_plan *plan, size_t first, ek_impact_findings *findings, ek_warnings *warnings);

#endif
