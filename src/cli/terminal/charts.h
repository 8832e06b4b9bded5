#ifndef EK_CLI_TERMINAL_CHARTS_H
#define EK_CLI_TERMINAL_CHARTS_H

#include "cli/terminal/screen.h"

/* A measure's distribution: a bar for each value where there are few, else columns. */
void ek_draw_distribution(ek_screen *screen, const ek_value *measure);

/* A line through chances from 0 to 1, one after `first_turn` and each later one. The one at `marked` gets a mark on
 * the axis, unless that is 0. */
void ek_draw_chances(ek_screen *screen, const double *chances, size_t count, size_t first_turn, size_t marked,
                     ek_style style);

#endif
