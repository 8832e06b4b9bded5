/* How this process compiles scripts. No setting changes a reply's figures. Set them before any work starts. */
#ifndef EK_SCRIPT_COMPILE_SETTINGS_H
#define EK_SCRIPT_COMPILE_SETTINGS_H

#include <stdbool.h>

typedef enum {
    EK_COMPILE_AUTO,  /* once a script has enough work to repay it; Lua plays meanwhile */
    EK_COMPILE_OFF,   /* Lua plays */
    EK_COMPILE_ALWAYS /* before the first game, which waits for it */
} ek_compile_mode;

typedef struct {
    ek_compile_mode mode;
    const char *command; /* the C compiler and any flags of its own, split at spaces; NULL for "cc" */
    /* Called at most once, from any thread, when the C compiler is missing or fails. NULL for standard error. */
    void (*log)(void *context, const char *sentence);
    void *log_context;
} ek_compile_settings;

/* Borrows what the settings point to until the next call, which waits for a call of `log` that is in progress. */
void ek_compile_configure(ek_compile_settings settings);
ek_compile_settings ek_compile_current_settings(void);

/* Passes the first such sentence of the process to the log. */
void compile_log_failure(const char *sentence);

#endif
