/* Linked into a test program, this has it compile every script before the first game. */
#include "games/script/compile/settings.h"

static __attribute__((constructor)) void compile_always(void) {
    ek_compile_configure((ek_compile_settings){.mode = EK_COMPILE_ALWAYS, .command = "cc -O0"});
}
