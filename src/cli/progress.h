/* Watches a running study: a progress bar where standard error is a terminal, and Ctrl-C. */
#ifndef EK_CLI_PROGRESS_H
#define EK_CLI_PROGRESS_H

#include "study/study.h"

/* As ek_run_study. SIGINT or SIGTERM cancels the study; once it has stopped and the bar is gone, the process ends by
 * that signal, as a shell's loop needs it to. Before that, Ctrl-C shows a terminal the figures so far. */
bool ek_run_watched(ek_study *study, unsigned workers, bool as_json, ek_error *error);

#endif
