/* One study on a loop of its own, for callers that have nothing else to do meanwhile. */
#ifndef EK_RUNTIME_RUN_STUDY_H
#define EK_RUNTIME_RUN_STUDY_H

#include "study/study.h"

/* Called about 20 times a second, on the thread that called ek_run_study. It may call ek_study_cancel. */
typedef void ek_progress_callback(void *context, ek_study *study);

/* Runs `study` on `workers` threads until it has ended and no unit is running; ek_study_result then has the answer.
 * `on_progress` may be NULL. False means that the threads could not be set up. */
bool ek_run_study(ek_study *study, unsigned workers, ek_progress_callback *on_progress, void *context, ek_error *error);

#endif
