/* A report's `groups`: its figures for each value of `by`. */
#ifndef EK_CLI_DRAW_REPORT_GROUPS_H
#define EK_CLI_DRAW_REPORT_GROUPS_H

#include "cli/terminal/screen.h"

void ek_draw_groups(ek_screen *screen, const ek_value *report);

#endif
