/* The parts that drawings share. */
#ifndef EK_CLI_DRAW_PARTS_H
#define EK_CLI_DRAW_PARTS_H

#include "cli/terminal/listing.h"

/* The game, then `what` was done with it, the seed, and the rules and strategies where the reply has them. */
void ek_draw_title(ek_screen *screen, const ek_value *reply, const char *what);

/* A bold line after a gap. */
void ek_draw_heading(ek_screen *screen, const char *text);

/* For the status of a verdict, a target or a check. */
ek_style ek_status_style(const char *status);

/* For the outcome or side at `index`, so that it has one colour throughout. */
ek_style ek_outcome_style(const char *name, size_t index);

/* The heading of a column of intervals: "95% interval". */
const char *ek_interval_heading(ek_screen *screen, const ek_value *reply);

/* A table of chances with their bars. Each row is an object with a `probability`, and perhaps an `interval`. */
ek_listing ek_chance_listing(ek_screen *screen, const ek_value *reply, const char *name_heading,
                             const char *chance_heading);
void ek_add_chance(ek_listing *listing, const char *name, const ek_value *chance, int decimals, ek_style style);

#endif
