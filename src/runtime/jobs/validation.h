/* Finds what is wrong with a job before it is accepted. */
#ifndef EK_RUNTIME_JOBS_VALIDATION_H
#define EK_RUNTIME_JOBS_VALIDATION_H

#include "study/study.h"

/* On the pool, with a study that is used for nothing else. It plans the study, and starts on its first trial for a
 * moment. So whatever the task's own route would refuse at once, at any limit, is refused here too. */
bool ek_validate_job(ek_study *study, const ek_budget *budget, ek_error *error);

#endif
