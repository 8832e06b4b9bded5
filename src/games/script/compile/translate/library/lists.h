/* The `table` library. */
#ifndef EK_SCRIPT_COMPILE_LIBRARY_LISTS_H
#define EK_SCRIPT_COMPILE_LIBRARY_LISTS_H

#include "games/script/compile/translate/library/call.h"

value_list call_list_function(frame *f, const library_call *call);

#endif
