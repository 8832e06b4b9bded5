/* Syntax errors in a designer's words. Lua says what it expected where it gave up; this says what to write. */
#ifndef EK_SCRIPT_SYNTAX_H
#define EK_SCRIPT_SYNTAX_H

#include "base/error.h"

/* Improves the error that Lua gave for `text`, where it can. */
void script_explain_syntax(const char *text, ek_error *error);

#endif
