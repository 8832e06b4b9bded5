/* Solves the model for a rule set that is worth trying. The levels are whole, so rounding a real solution would miss a
 * narrow band; this anneals over the levels themselves, which costs no games. */
#ifndef EK_STUDY_TASKS_TUNE_OPTIMISER_PROPOSAL_H
#define EK_STUDY_TASKS_TUNE_OPTIMISER_PROPOSAL_H

#include "base/random.h"
#include "study/tasks/tune/optimiser/model.h"

typedef struct {
    double radius;        /* how many strides each variable may move from the centre */
    double caution;       /* how much the model's uncertainty counts against a move; 0 for not at all */
    double thrift;        /* what each change counts, in widths of a band */
    double aim;           /* the share of each signal's limit to stay within */
    double cap;           /* the cost must be below this */
    bool avoids_failures; /* each signal that is known to fail counts against a point, which takes longer */
} ek_proposal_style;

/* Fills `levels` with a point that has not been tried, and says whether it found one. */
bool ek_propose(const ek_linear_model *model, const ek_search_points *tried, ek_proposal_style style, ek_random *random,
                int32_t *levels);

#endif
