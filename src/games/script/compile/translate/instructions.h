/* One walk over a function's instructions. */
#ifndef EK_SCRIPT_COMPILE_INSTRUCTIONS_H
#define EK_SCRIPT_COMPILE_INSTRUCTIONS_H

#include "games/script/compile/translate/frame.h"

/* `f` has the parameters in its registers. */
void translate_body(frame *f);

#endif
