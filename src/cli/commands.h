/* What each command does; ek_command's `run` says what they return. */
#ifndef EK_CLI_COMMANDS_H
#define EK_CLI_COMMANDS_H

#include "cli/options.h"

enum { EK_EXIT_ANSWERED, EK_EXIT_NOT_MET, EK_EXIT_BAD_REQUEST };

int ek_run_task(const ek_options *options, ek_error *error);
int ek_run_games(const ek_options *options, ek_error *error);

#endif
