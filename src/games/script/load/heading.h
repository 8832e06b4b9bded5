/* A script's opening comment, which is its game's title and description. */
#ifndef EK_SCRIPT_HEADING_H
#define EK_SCRIPT_HEADING_H

#include "base/arena.h"

/* The first of the lines, and the rest of them as one paragraph. Each stays as it is if absent. */
void script_read_heading(const char *text, ek_arena *arena, const char **title, const char **description);

#endif
