/* Scripts as machine code. docs/compiler.md tells how the parts fit:
 *   read/       the frozen top level and its bytecode, out of Lua;
 *   infer/      types, and the layouts of tables;
 *   translate/  bytecode to C;
 *   native/     the C compiler's process, and the cache of its output;
 *   runtime/    what the generated code calls;
 *   state/      checking, saving, loading and showing a compiled state;
 *   play/       the oracle's questions, and the way back to Lua. */
#ifndef EK_SCRIPT_COMPILE_H
#define EK_SCRIPT_COMPILE_H

#include "games/script/load/program.h"

/* Gives a loaded script functions that play it in whichever engine is ready. Without memory it stays as it is. */
void compile_wrap(script_game *script);

#endif
