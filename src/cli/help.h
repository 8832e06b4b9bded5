#ifndef EK_CLI_HELP_H
#define EK_CLI_HELP_H

#include "cli/options.h"
#include "cli/terminal/screen.h"

/* The help for one command, or for the whole program if `command` is NULL. */
void ek_draw_help(ek_screen *screen, const ek_command *command);

#endif
