/* The tasks whose reply is one report. */
#include "cli/draw/report/report.h"
#include "cli/draw/tasks.h"

void ek_draw_simulate(ek_screen *screen, const ek_value *reply) { ek_draw_report(screen, reply); }

void ek_draw_solve(ek_screen *screen, const ek_value *reply) { ek_draw_report(screen, reply); }
