/* A replay's states as pictures. A reply's `picture` says which kind its states are made for. */
#ifndef EK_CLI_DRAW_PICTURES_PICTURE_H
#define EK_CLI_DRAW_PICTURES_PICTURE_H

#include "cli/terminal/screen.h"

/* A kind has either the three functions that draw a state on each line, or the one that draws after the moves. */
typedef struct {
    const char *name;
    /* The columns that a line takes, if it has at most `room`; 0 where it cannot be drawn in so few. */
    size_t (*line_width)(const ek_value *state, size_t room);
    void (*draw_line)(ek_screen *screen, const ek_value *state, size_t room);
    void (*draw_key)(ek_screen *screen, const ek_value *state);
    void (*draw_after)(ek_screen *screen, const ek_value *replay);
} ek_picture;

/* NULL for a replay of text alone. */
const ek_picture *ek_picture_of(const ek_value *replay);

#endif
