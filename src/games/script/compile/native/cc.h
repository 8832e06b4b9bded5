/* The system's C compiler, in a child process with limits on its time, memory and output. Its input and output are
 * files in memory that have no name, so no other user can read or replace them, and nothing is left to clean up. */
#ifndef EK_SCRIPT_COMPILE_CC_H
#define EK_SCRIPT_COMPILE_CC_H

#include "base/bytes.h"

typedef struct {
    void *handle;
    int file; /* it stays open, since the loader knows a library by its path */
    const void *entry_points;
} native_library;

/* Compiles and loads. Gives NULL, or a literal that says why not, which it has also passed to the log. One at a time.
 */
const char *cc_build(const ek_bytes *source, native_library *library);

void cc_unload(native_library *library);

#endif
