/* The calls through which a script asks the oracle. */
#ifndef EK_SCRIPT_COMPILE_GAME_CALLS_H
#define EK_SCRIPT_COMPILE_GAME_CALLS_H

#include "games/script/compile/translate/library/call.h"

value_list call_game_function(frame *f, const library_call *call);

/* The type of what the script's own strategies get as their state. */
type infer_view(frame *f);

#endif
