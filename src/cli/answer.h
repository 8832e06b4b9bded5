/* The commands that print an answer. ek_command's `run` says what they return. */
#ifndef EK_CLI_ANSWER_H
#define EK_CLI_ANSWER_H

#include "cli/options.h"

int ek_run_task(const ek_options *options, ek_error *error);
int ek_run_games(const ek_options *options, ek_error *error);

#endif
