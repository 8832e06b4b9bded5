/* A tune's reply, from what it found. */
#ifndef EK_STUDY_TASKS_TUNE_TUNE_REPLY_H
#define EK_STUDY_TASKS_TUNE_TUNE_REPLY_H

#include "study/tasks/tune/candidates.h"

/* `was_seeded` says that the search itself drew on the seed. */
bool ek_write_tune_reply(ek_plan *plan, const ek_candidates *all, bool was_seeded, const ek_budget *budget,
                         ek_error *error);

#endif
