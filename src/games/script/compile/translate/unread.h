/* Finds the results whose bytes nothing reads: they go only to `say`, `print`, `error` or an assertion, perhaps through
 * variables, further joins and the script's own functions. Where anyone listens Lua plays, so such a text needs only
 * its length and its faults. This is strong liveness, across calls. */
#ifndef EK_SCRIPT_COMPILE_UNREAD_H
#define EK_SCRIPT_COMPILE_UNREAD_H

#include "games/script/compile/translate/frame.h"

/* Once inference has ended. */
void find_unread(translator *t);

/* Of this instruction's result. False during inference, so the answer must not change a type. */
static inline bool is_unread(const frame *f) { return f->routine->sites[f->pc].unread; }

#endif
