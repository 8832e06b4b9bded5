/* A replay's states as pictures. A reply's `picture` says which one its states are made for. */
#ifndef EK_CLI_PICTURES_H
#define EK_CLI_PICTURES_H

#include "cli/screen.h"

/* The terminal's number for a colour of this name, such as "red"; for any other name, one chosen by `index`. */
unsigned ek_paint_number(const char *name, size_t index);

/* The columns that ek_draw_river takes, if it has at most `room`; 0 where it cannot be drawn in so few. */
size_t ek_river_width(const ek_value *state, size_t room);

/* One state on one line, so that the lines of a replay show the whole race. */
void ek_draw_river(ek_screen *screen, const ek_value *state, size_t room);
void ek_draw_river_key(ek_screen *screen, const ek_value *state);

/* The board at the end, beside as many earlier ones as fit. */
void ek_draw_boards(ek_screen *screen, const ek_value *replay);

#endif
