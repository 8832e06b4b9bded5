/* Colours that a game names. */
#ifndef EK_CLI_TERMINAL_PALETTE_H
#define EK_CLI_TERMINAL_PALETTE_H

#include <stddef.h>

/* The terminal's number for a colour of this name, such as "red"; for any other name, one chosen by `index`. */
unsigned ek_colour_number(const char *name, size_t index);

#endif
