/* The command line and the environment, read into options. getopt_long would lose what users have: flags spelt as
 * loosely as fields (--Max_Seconds), the nearest name for a wrong one, and an error where a value is missing before the
 * next flag. */
#ifndef EK_CLI_OPTIONS_H
#define EK_CLI_OPTIONS_H

#include "cli/commands.h"
#include "games/script/compile/settings.h"
#include "http/server.h"

/* Text points into the program's arguments or its environment. */
typedef struct ek_options {
    const ek_command *command; /* NULL when none is named */
    ek_server_options server;  /* the other commands take their settings from here too */
    const char *script;        /* a path, or NULL */
    ek_compile_mode compile;
    bool help, version;
    const char **operands; /* what is neither the command nor a flag */
    size_t operand_count;
} ek_options;

/* A flag overrides its variable. `operands` lives in `arena`. After a failure, `command` is set if it was reached. */
bool ek_read_options(int count, char *const *arguments, ek_arena *arena, ek_options *options, ek_error *error);

#endif
