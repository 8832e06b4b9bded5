/* The figures so far, of work that was interrupted. */
#ifndef EK_CLI_DRAW_PREVIEW_H
#define EK_CLI_DRAW_PREVIEW_H

#include "cli/terminal/screen.h"

void ek_draw_preview(ek_screen *screen, const ek_value *preview);

#endif
