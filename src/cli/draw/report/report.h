/* The report of a simulation or a solve. */
#ifndef EK_CLI_DRAW_REPORT_REPORT_H
#define EK_CLI_DRAW_REPORT_REPORT_H

#include "cli/terminal/screen.h"

void ek_draw_report(ek_screen *screen, const ek_value *report);

#endif
