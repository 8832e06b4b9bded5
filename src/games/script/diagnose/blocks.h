/* A missing or a spare `end`. Lua pairs each `end` with the nearest open block, so it notices only at the bottom of the
 * file. The indentation shows what the author meant. */
#ifndef EK_SCRIPT_BLOCKS_H
#define EK_SCRIPT_BLOCKS_H

#include "base/error.h"

/* Replaces the error that Lua gave for `text` if it is of this kind and the place can be found; else gives false. */
bool script_explain_blocks(const char *text, ek_error *error);

#endif
